import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { backgroundOf } from '../../core/grade/background.js';
import { withOwnCode } from '../../core/grade/retry.js';
import { byItself, isClean } from '../../core/grade/verdict.js';
import { type Assignment, programNames, type RunCase, type Script, type Step } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Recording, Runner } from '../../core/model/recording.js';
import { toYaml } from '../../core/spec/write.js';
import { UsageError } from '../../core/support/errors.js';
import type { Random } from '../../core/support/random.js';
import { byName, listOf } from '../../core/support/text.js';
import { writeAtomically } from '../../host/files/disk.js';
import { loadDraft } from '../../host/files/load-assignment.js';
import { parserFor } from '../../host/syntax/parser.js';
import { whyNothingIsChecked } from '../verify/weak-cases.js';
import { withDeals } from './deals.js';
import { SpecEditor } from './editor.js';
import { type Keys, type Manner, observedKeys, warningsOn } from './keys.js';
import { type OpenSolution, observed, observingJob, observingJobs } from './observe.js';
import { mindsNewline, runPiped, stdinFor } from './piped.js';
import { scriptedDraws } from './pools.js';

export interface NewCase extends Manner {
  name: string;
  step?: string | undefined;
  /** Of the step, if it is new. */
  title?: string;
  program?: string | undefined;
  hidden?: boolean | undefined;
  /** Several are stages. */
  calls: string[];
  args: string[];
  now?: string | undefined;
  random: Random;
}

/** What the author gave: a dialogue, the bytes of a pipe, or a dialogue whose lines came through a pipe. */
export type Played = { dialogue: Recording; piped?: Uint8Array } | { dialogue?: undefined; piped: Uint8Array };

export const schemaLine = (kind: string): string => `# yaml-language-server: $schema=.schemas/${kind}.schema.json\n`;

/** Plays the solution and saves the dialogue as a case, in a new step if need be. */
export async function addCase(
  assignment: Assignment,
  open: OpenSolution,
  wanted: NewCase,
  play: (runner: Runner, job: Job) => Promise<Played>,
): Promise<{ file: string; warnings: string[] }> {
  const target = new TargetStep(assignment, wanted);
  const [blank] = (await target.saveCase({}).finally(() => target.undo())).scripts as [Script];
  const { runner, solution } = await open(target.program, observingJobs(blank));
  try {
    const job = observingJob(blank, scriptedDraws(wanted.items, wanted.random));
    const { dialogue, piped: heard } = await play(runner, job);
    const piped = heard && (!dialogue || (await mindsNewline(runner, job, heard, dialogue))) ? heard : undefined;
    const recording = piped ? await runPiped(runner, job, piped) : (dialogue as Recording);
    const run = { ...blank, stdin: piped };
    const seen = await withDeals(run, await observed({ ...job, piped }, recording, runner), runner, wanted.items);
    const keys = observedKeys(run, seen, solution, wanted);
    try {
      if (piped) {
        const { stdin, file } = await stdinFor(runner, job, piped, recording);
        keys.stdin = stdin;
        if (file) target.attach(file);
      }
      const { scripts } = await target.saveCase({ ...keys, transcript: keys.transcript || undefined });
      const why = whyNothingIsChecked(scripts);
      if (why && keys.ending)
        throw new UsageError(`Nothing was recorded, because the case would check nothing: ${why}`);
      const tryCase = withOwnCode({ runner, background: backgroundOf(assignment, solution, parserFor) });
      if (!isClean(await tryCase({ name: '', hidden: false, weight: 1, scripts }, byItself)))
        throw new UsageError(
          'Nothing was recorded: played again with the same lines and draws, the solution printed something else. It may use the clock, which --now fixes, or chance that stepgrade cannot script.',
        );
      return {
        file: target.file,
        warnings: [...warningsOn(run, seen, solution, wanted), ...(why ? [`The case checks nothing: ${why}`] : [])],
      };
    } catch (error) {
      target.undo();
      throw error;
    }
  } finally {
    await runner.close();
  }
}

/** The step that gets the case. It need not exist yet. */
class TargetStep {
  readonly file: string;
  readonly program: string | undefined;
  private readonly id: string;
  private readonly editor: SpecEditor | undefined;
  private attached: string | undefined;

  constructor(
    private readonly assignment: Assignment,
    private readonly wanted: NewCase,
  ) {
    const { steps } = assignment;
    const last = steps.findLast(({ program, rubric }) => !rubric && (!wanted.program || program === wanted.program));
    this.id = wanted.step ?? last?.id ?? ((steps.length > 0 && wanted.program) || 'A');
    const step = steps.find(({ id }) => id.toLowerCase() === this.id.toLowerCase());
    if (step?.rubric)
      throw new UsageError(`Step ${step.id} is marked by hand, so it takes no case. Choose another --step.`);
    this.program = programOf(assignment, step, wanted.program);
    if (step?.cases.some(({ name }) => name === wanted.name))
      throw new UsageError(`Step ${step.id} already has a case named "${wanted.name}". Choose another --name.`);
    if (!step && !/^[\p{L}\d][\p{L}\d_.-]*$/u.test(this.id))
      throw new UsageError('--step needs a short id with no spaces, such as B.');
    this.file = step?.file ?? newStepFile(assignment, this.id);
    this.editor = step && new SpecEditor(this.file);
  }

  /** Gives the case as the loader sees it, with the assignment's defaults. */
  async saveCase({ stages: checks = [], ...keys }: Keys): Promise<RunCase> {
    const { id, file, program, editor } = this;
    const { name, hidden, calls, args, now, title = `Step ${id}` } = this.wanted;
    const call =
      calls.length > 1
        ? { stages: calls.map((text, index) => ({ call: text, ...checks[index] })) }
        : { call: calls[0] };
    const item = { name, hidden, ...call, args: args.length > 0 ? args : undefined, now, ...keys };
    if (!editor)
      writeAtomically(
        file,
        schemaLine('step') + toYaml({ format: 1, step: id, title, program, points: 10, cases: [item] }),
      );
    editor?.append(['cases'], item);
    editor?.save();
    return (await loadDraft(this.assignment.folder)).steps
      .find((other) => other.file === file)
      ?.cases.at(-1) as RunCase;
  }

  /** Saves a file that the case names. Its name comes from its bytes, so another case may have it already. */
  attach({ path, data }: FileEntry): void {
    const whole = join(this.assignment.folder, path);
    if (existsSync(whole)) return;
    mkdirSync(dirname(whole), { recursive: true });
    writeAtomically(whole, data);
    this.attached = whole;
  }

  undo(): void {
    if (this.attached) rmSync(this.attached);
    if (this.editor) this.editor.restore();
    else rmSync(this.file, { force: true });
  }
}

function programOf({ programs }: Assignment, step: Step | undefined, given: string | undefined): string | undefined {
  const names = programNames(programs);
  if (given && !names[0]) throw new UsageError('--program is for an assignment whose programs have names.');
  if (given ? !names.includes(given) : !step && names.length > 1)
    throw new UsageError(`Say with --program which to record: ${listOf(names.map(String), 'or')}.`);
  if (given && step && step.program !== given)
    throw new UsageError(`Step ${step.id} grades ${step.program}. Choose another --step.`);
  return step?.program ?? given ?? names[0];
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
