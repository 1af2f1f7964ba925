/** Brings written cases into line with the solution. */

import { join } from 'node:path';
import { backgroundOf } from '../../core/grade/background.js';
import { withOwnCode } from '../../core/grade/retry.js';
import { byItself, isClean } from '../../core/grade/verdict.js';
import {
  type Assignment,
  automaticSteps,
  type RunCase,
  runCases,
  type Script,
  type Step,
} from '../../core/model/assignment.js';
import type { Job } from '../../core/model/job.js';
import type { OpenReference } from '../../core/model/platform.js';
import { wayOfDealing } from '../../core/play/dealt.js';
import { playerFor } from '../../core/play/play.js';
import { groupBy } from '../../core/support/lists.js';
import { seeded } from '../../core/support/random.js';
import { parserFor } from '../../host/syntax/parser.js';
import { withDeals } from './deals.js';
import { SpecEditor } from './editor.js';
import { arePlainFiles, isPlainText, isPlainValue, type Keys, type Manner, observedKeys, warningsOn } from './keys.js';
import { type OpenSolution, observed, observingJob, observingJobs } from './observe.js';
import { scriptedDraws } from './pools.js';

export interface Refreshed {
  /** One for each step, with the blank cases filled in; and the same with the outdated ones rewritten too. */
  editors: { filled: SpecEditor; updated: SpecEditor }[];
  /** The files that outdated cases name as their transcript, each with its new text. */
  transcripts: { file: string; original: string; text: string }[];
  /** The names of the cases that had nothing expected yet, that no longer hold, and that only a person can mend. */
  filled: string[];
  outdated: string[];
  manual: string[];
  warnings: string[];
}

type Path = (string | number)[];

const expectations =
  'transcript turns ending exit stderr returns raises outcomes holds after calls closesFiles filesAfter'.split(' ');

export const labelOf = (step: Step, item: RunCase): string => `${step.id}: ${item.name}`;

/** Edits in memory only. */
export async function refresh(assignment: Assignment, open: OpenSolution, manner: Manner): Promise<Refreshed> {
  const result: Refreshed = { editors: [], transcripts: [], filled: [], outdated: [], manual: [], warnings: [] };
  for (const [program, steps] of groupBy(automaticSteps(assignment), (step) => step.program)) {
    const reference = await open(
      program,
      steps.flatMap(runCases).flatMap(({ scripts }) => scripts.flatMap(observingJobs)),
    );
    try {
      for (const step of steps) await refreshStep(assignment, step, reference, manner, result);
    } finally {
      await reference.runner.close();
    }
  }
  return result;
}

async function refreshStep(
  assignment: Assignment,
  step: Step,
  reference: OpenReference,
  manner: Manner,
  result: Refreshed,
): Promise<void> {
  const [filled, updated] = [new SpecEditor(step.file), new SpecEditor(step.file)];
  result.editors.push({ filled, updated });
  const subject = { runner: reference.runner, background: backgroundOf(assignment, reference.solution, parserFor) };
  for (const [index, item] of step.cases.entries()) {
    if (!('scripts' in item) || item.generate) continue;
    const hasRuns = filled.keysAt(['cases', index]).includes('runs');
    const paths = item.scripts.map((_, at) => (hasRuns ? ['cases', index, 'runs', at] : ['cases', index]));
    const blank = item.scripts.map((run, at) => isBlank(run, filled.keysAt(paths[at] as Path)));
    const isNew = blank.includes(true);
    const label = labelOf(step, item);
    if (isNew) result.filled.push(label);
    else if (isClean(await withOwnCode(subject)(item, byItself))) continue;
    else if (!item.scripts.every(isPlain)) {
      result.manual.push(label);
      continue;
    } else result.outdated.push(label);

    const runs = await observeRuns(item, reference, { ...manner, free: isNew && manner.free });
    for (const [at, { keys, warnings, printed }] of runs.entries()) {
      if (isNew && !blank[at]) continue;
      const { paths: named, turns } = item.scripts[at] as Script;
      if (named?.transcript) {
        const original = turns[0]?.prints?.join('') ?? '';
        result.transcripts.push({ file: join(assignment.folder, named.transcript), original, text: printed });
        keys.transcript = undefined;
      }
      for (const editor of isNew ? [filled, updated] : [updated]) rewrite(editor, paths[at] as Path, keys);
      result.warnings.push(...warnings.map((warning) => `${label}: ${warning}`));
    }
  }
}

function isBlank({ stages }: Script, keys: string[]): boolean {
  const checksStages = stages.some(
    ({ returns, raises, after }) => returns !== undefined || raises || Object.keys(after).length > 0,
  );
  return keys.includes('inputs') || !(checksStages || keys.some((key) => expectations.includes(key)));
}

/** Wildcards, tolerances and free turns are the author's judgement, which a recording would wipe out. */
function isPlain(run: Script): boolean {
  return (
    !run.outcomes &&
    !run.holds &&
    run.ending !== 'any' &&
    run.turns.every(({ prints }) => prints && isPlainText(prints)) &&
    [run.stderr, ...run.stages.map(({ raises }) => raises?.message)].every(isPlainText) &&
    [run, ...run.stages].every(({ returns, after }) => [returns, ...Object.values(after)].every(isPlainValue)) &&
    arePlainFiles(run)
  );
}

async function observeRuns(
  { name, scripts }: RunCase,
  { runner, solution }: OpenReference,
  manner: Manner,
): Promise<{ keys: Keys; warnings: string[]; printed: string }[]> {
  const runs = [];
  let left: Job['files'] = {};
  for (const run of scripts) {
    const plain = observingJob(run, scriptedDraws(manner.items, seeded(name)));
    plain.files = { ...left, ...plain.files };
    const isWritten = run.draws.length > 0;
    const job = isWritten ? (await wayOfDealing(run, plain, runner))(plain) : plain;
    const once = await observed(job, await runner.run(job, playerFor(run)), runner);
    const seen = isWritten ? once : await withDeals(run, once, runner, manner.items);
    runs.push({
      keys: observedKeys(run, seen, solution, manner),
      warnings: warningsOn(run, seen, solution, manner),
      printed: seen.recording.turns.map(({ printed }) => printed).join(''),
    });
    left = { ...job.files, ...seen.recording.files };
  }
  return runs;
}

/** The keys that a recorded one takes the place of. */
const rivals: Record<string, string> = { transcript: 'inputs', turns: 'inputs', returns: 'raises', raises: 'returns' };

function rewrite(editor: SpecEditor, path: Path, { stages = [], ...seen }: Keys): void {
  const keys = editor.keysAt(path);
  const hasStages = keys.includes('stages');
  if (hasStages) for (const [index, stage] of stages.entries()) rewrite(editor, [...path, 'stages', index], stage);
  const returns = (hasStages || keys.includes('call') || keys.includes('code')) && seen.exit === undefined;
  const ending = seen.ending ?? (keys.includes('ending') ? (returns ? 'returns' : 'ends') : undefined);
  // Without "stages", the one stage is the case's own "raises".
  for (const [key, value] of Object.entries({ ...seen, ...(hasStages ? {} : stages[0]), ending })) {
    const replaces = keys.find((other) => other === rivals[key]) ?? key;
    if (value !== undefined && (key !== 'transcript' || value !== '' || keys.includes(replaces)))
      editor.set(path, key, value, replaces);
  }
}
