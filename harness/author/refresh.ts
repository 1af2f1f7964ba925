/** Brings written cases into line with the solution. */

import { backgroundOf, isClean, tryScripts } from '../core/grade/try-case.js';
import type { Assignment, RunCase, Script } from '../core/model/assignment.js';
import type { Job } from '../core/model/job.js';
import type { OpenReference } from '../core/model/platform.js';
import { seeded } from '../core/support/random.js';
import { SpecEditor } from './editor.js';
import { observedKeys, observingJob } from './observe.js';

export interface Refreshed {
  editors: SpecEditor[];
  /** The names of the cases that had nothing expected yet, that no longer hold, and that only a person can mend. */
  filled: string[];
  outdated: string[];
  manual: string[];
}

const expectations = [
  'transcript',
  'turns',
  'ending',
  'exit',
  'returns',
  'outcomes',
  'after',
  'calls',
  'closesFiles',
  'filesAfter',
];

/** Edits in memory: blank cases are always filled in, and with `update` those that no longer hold are rewritten. */
export async function refresh(
  assignment: Assignment,
  { runner, solution }: OpenReference,
  pool: string[],
  update: boolean,
): Promise<Refreshed> {
  const result: Refreshed = { editors: [], filled: [], outdated: [], manual: [] };
  for (const step of assignment.steps) {
    const editor = new SpecEditor(step.file);
    result.editors.push(editor);
    for (const [index, item] of step.cases.entries()) {
      if (!('scripts' in item) || item.generate) continue;
      const hasRuns = editor.keysAt(['cases', index]).includes('runs');
      const paths = item.scripts.map((_, at) => (hasRuns ? ['cases', index, 'runs', at] : ['cases', index]));
      const blank = paths
        .map((path) => editor.keysAt(path))
        .map((keys) => keys.includes('inputs') || !keys.some((key) => expectations.includes(key)));
      const name = `${step.id}: ${item.name}`;
      if (blank.includes(true)) result.filled.push(name);
      else if (isClean(await tryScripts(item.scripts, { runner, background: backgroundOf(assignment, solution) })))
        continue;
      else if (!item.scripts.every(isPlain)) {
        result.manual.push(name);
        continue;
      } else result.outdated.push(name);

      const observed = await observe(item, runner, pool);
      for (const [at, path] of paths.entries()) {
        if (blank[at] || (update && !blank.includes(true))) rewrite(editor, path, observed[at] ?? {});
      }
    }
  }
  return result;
}

/** Wildcards and free turns are the author's judgement, which a recording would wipe out. */
function isPlain({ turns, outcomes, ending }: Script): boolean {
  return (
    !outcomes && ending !== 'any' && turns.every(({ prints }) => prints?.every((part) => typeof part === 'string'))
  );
}

async function observe(
  { name, scripts: runs }: RunCase,
  runner: OpenReference['runner'],
  pool: string[],
): Promise<Record<string, unknown>[]> {
  const observed = [];
  let left: Job['files'] = {};
  for (const run of runs) {
    const job = observingJob(run, pool, seeded(name));
    job.files = { ...left, ...job.files };
    const lines = run.turns.flatMap(({ type }) => (typeof type === 'string' ? [{ line: type }] : []));
    const recording = await runner.run(job, () => lines.shift());
    observed.push(observedKeys(run, job, recording, pool));
    left = { ...job.files, ...recording.files };
  }
  return observed;
}

function rewrite(editor: SpecEditor, path: (string | number)[], observed: Record<string, unknown>): void {
  const keys = editor.keysAt(path);
  const ending =
    observed.ending ??
    (keys.includes('ending')
      ? 'returns' in observed && keys.includes('call') && observed.exit === undefined
        ? 'returns'
        : 'ends'
      : undefined);
  for (const [key, value] of Object.entries({ ...observed, ending })) {
    const replaces = key === 'transcript' && keys.includes('inputs') ? 'inputs' : key;
    if (value !== undefined && (key !== 'transcript' || value !== '' || keys.includes(replaces)))
      editor.set(path, key, value, replaces);
  }
}
