import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { backgroundOf, isClean, tryScripts } from '../core/grade/try-case.js';
import type { Assignment, RunCase, Script } from '../core/model/assignment.js';
import type { Job } from '../core/model/job.js';
import type { OpenReference } from '../core/model/platform.js';
import type { Recording } from '../core/model/recording.js';
import { toYaml } from '../core/spec/write.js';
import { UsageError } from '../core/support/errors.js';
import type { Random } from '../core/support/random.js';
import { byName } from '../core/support/text.js';
import { writeAtomically } from '../host/files/disk.js';
import { loadDraft } from '../host/files/load-assignment.js';
import { SpecEditor } from './editor.js';
import { observedKeys, observingJob } from './observe.js';

export interface NewCase {
  step: string;
  name: string;
  hidden?: boolean | undefined;
  call?: string | undefined;
  args: string[];
  /** What the program draws from. */
  pool: string[];
  random: Random;
}

export const schemaLine = (kind: string): string => `# yaml-language-server: $schema=.schemas/${kind}.schema.json\n`;

/** Plays the solution and saves the dialogue as a case, in a new step if need be. Gives the step's file. */
export async function addCase(
  assignment: Assignment,
  { runner, solution }: OpenReference,
  wanted: NewCase,
  play: (job: Job) => Promise<Recording>,
): Promise<string> {
  const { name, hidden, call, args, pool, random } = wanted;
  const step = assignment.steps.find(({ id }) => id.toLowerCase() === wanted.step.toLowerCase());
  if (step?.cases.some((item) => item.name === name))
    throw new UsageError(`Step ${step.id} already has a case named "${name}". Choose another --name.`);
  if (!step && !/^[\p{L}\d][\p{L}\d_.-]*$/u.test(wanted.step))
    throw new UsageError('--step needs a short id with no spaces, such as B.');
  const file = step?.file ?? newStepFile(assignment, wanted.step);
  const editor = step && new SpecEditor(file);
  const undo = (): void => (editor ? editor.restore() : rmSync(file, { force: true }));
  /** The case as the loader sees it, with the assignment's defaults. */
  const saved = async (keys: object): Promise<RunCase> => {
    const item = { name, hidden, call, args: args.length > 0 ? args : undefined, ...keys };
    if (!editor)
      writeAtomically(
        file,
        schemaLine('step') +
          toYaml({ format: 1, step: wanted.step, title: `Step ${wanted.step}`, points: 10, cases: [item] }),
      );
    editor?.append(['cases'], item);
    editor?.save();
    return (await loadDraft(assignment.folder)).steps.find((other) => other.file === file)?.cases.at(-1) as RunCase;
  };
  const [run] = (await saved({}).finally(undo)).scripts as [Script];
  const job = observingJob(run, pool, random);
  const { transcript, ...keys } = observedKeys(run, job, await play(job), pool);
  try {
    const { scripts: runs } = await saved({ draws: keys.draws, transcript: transcript || undefined, ...keys });
    if (!isClean(await tryScripts(runs, { runner, background: backgroundOf(assignment, solution) }))) {
      throw new UsageError(
        'Nothing was recorded: played again with the same lines and draws, the solution printed something else. It may use the clock, or chance that stepgrade cannot script.',
      );
    }
  } catch (error) {
    undo();
    throw error;
  }
  return file;
}

/** A name that sorts after the other steps' files, where their names allow. */
function newStepFile({ folder, steps }: Assignment, id: string): string {
  const numbered = (number: number): string =>
    join(folder, `${String(number).padStart(2, '0')}-${id.toLowerCase()}.yaml`);
  const last = steps.at(-1)?.file ?? '';
  const numbers = Array.from({ length: 999 }, (_, index) => index + steps.length + 1);
  return (
    numbers.map(numbered).find((file) => byName(last, file) < 0 && !existsSync(file)) ?? numbered(steps.length + 1000)
  );
}
