import { languageOf } from '../../languages/index.js';
import { explainNote } from '../feedback/explain.js';
import type { SharedReference } from '../generate/examples.js';
import type { Assignment, Case, Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { traitsOf } from '../model/finding.js';
import type { ProgramSpec } from '../model/language.js';
import type { OpenProgram, Platform } from '../model/platform.js';
import type { Note, Runner } from '../model/recording.js';
import type { CaseResult, Remark } from '../model/result.js';
import type { Submission } from '../model/submission.js';
import { appliesTo } from '../rules/check.js';
import { messageOf, UsageError } from '../support/errors.js';
import { settled } from '../support/lists.js';
import { buildOrder, canRun, moduleAbilities } from './abilities.js';
import { type CaseBody, CaseWriter, withFittingHints } from './case-result.js';
import { FollowThrough } from './follow-through.js';
import { OwnTries } from './own-tries.js';
import { RuleCases } from './rule-cases.js';
import type { GradedStep } from './score.js';
import type { Selected } from './select.js';
import { lackOfWork } from './sources.js';
import { TestsCases } from './tests-cases.js';
import { backgroundOf } from './try-case.js';
/** What is the same for every submission of one program of an assignment. */
export interface ProgramBrief {
  /** Only this program's steps. */
  assignment: Assignment;
  selected: Selected[];
  /** Its place among the assignment's programs. */
  index: number;
  starter: FileEntry[];
  reference: SharedReference;
  platform: Platform;
  followThrough: boolean;
}

export interface GradedProgram {
  steps: GradedStep[];
  notes: Remark[];
}

/** The slips of each program have numbers of their own. */
const mostSlips = 100_000;

const skipped = (message: string): CaseBody => ({ status: 'skipped', message });

/** Gives each selected case of one program its result. A reference module has a runner, and no submission. */
export async function gradeProgram(
  brief: ProgramBrief,
  runner: Runner,
  open: OpenProgram,
  submission?: Submission,
): Promise<GradedProgram> {
  const { assignment, selected, starter, reference, platform } = brief;
  const program = submission?.program ?? (assignment.programs[0] as ProgramSpec);
  const language = languageOf(program.language);
  const abilities = submission ? language.abilities : moduleAbilities;
  const reader = {
    starter,
    language,
    files: submission?.files ?? [],
    command: submission ? (program.run ?? program.main) : 'reference',
  };
  const own = new OwnTries(
    assignment,
    { runner, background: backgroundOf(assignment, submission) },
    abilities,
    reference,
  );
  const followThrough = brief.followThrough && abilities.includes('standIns') ? new FollowThrough(own) : undefined;
  const rules = submission && new RuleCases(submission, starter, own, platform);
  const tests = submission && new TestsCases(buildOrder(assignment, submission), open);
  const lack = submission && lackOfWork(submission, starter);
  const played = lack ? [] : own.cases.filter((item) => selected.some(({ cases }) => cases.includes(item)));
  // A fault of ours in `begin` shows again in the case that it belongs to.
  const begun = own.begin(played).catch(() => {});
  const writer = new CaseWriter(reader, () => own.rightFunctions());
  const notes = new Map<string, Note>();

  const bodyOf = async (item: Case, step: Step): Promise<CaseBody> => {
    if ('rule' in item && !(rules && appliesTo(item.rule, program.language)))
      return skipped('This rule is not for this language.');
    if (!canRun(item, abilities))
      return skipped('This case needs more of a program than its language lets stepgrade reach.');
    if (lack) return writer.ofFailure({ kind: lack });
    if ('scripts' in item) {
      await begun;
      return writer.ofTried(item, await (followThrough?.of(item, step) ?? own.of(item)));
    }
    const outcome = 'rule' in item ? await rules?.of(item) : await tests?.failureOf(item);
    if (!outcome || 'status' in outcome) return outcome ?? { status: 'passed' };
    return { ...writer.ofFailure(outcome), hint: traitsOf(outcome).fitsHint ? item.hint : undefined };
  };
  const steps = await settled(
    selected.map(async ({ step, cases }) => ({
      step,
      cases: await settled(
        cases.map(async (item) => ({ item, result: named(item, await bodyOf(item, step).catch(ourFault)) })),
      ),
    })),
  );
  for (const item of played.filter(({ hidden }) => !hidden))
    for (const { recording } of (await own.of(item).catch(() => undefined))?.runs ?? [])
      for (const note of recording.notes) if (!notes.has(note.code)) notes.set(note.code, note);
  const firstSlip = 1 + mostSlips * brief.index;
  writer.numberSlips(
    steps.flatMap(({ cases }) => cases.map(({ result }) => result)),
    firstSlip,
  );
  return {
    steps: steps.map(withFittingHints),
    notes: [...notes.values()].flatMap((note) => explainNote(note, reader) ?? []),
  };
}

/** The steps of a program that was not handed in. */
export function absentProgram({ assignment, selected }: ProgramBrief): GradedProgram {
  const { main, language } = assignment.programs[0] as ProgramSpec;
  const body = new CaseWriter({ language: languageOf(language), files: [], starter: [], command: main }).ofFailure({
    kind: 'absent',
    main,
  });
  return {
    steps: selected.map(({ step, cases }) => ({
      step,
      cases: cases.map((item) => ({ item, result: named(item, body) })),
    })),
    notes: [],
  };
}

const named = ({ name, hidden }: Case, body: CaseBody): CaseResult => ({
  name,
  ...body,
  ...(hidden && { hidden: true }),
});

function ourFault(error: unknown): CaseBody {
  if (error instanceof UsageError) throw error;
  return {
    status: 'error',
    cause: 'a fault in stepgrade',
    message: `stepgrade itself went wrong, so this is not a grade: ${messageOf(error)}`,
  };
}
