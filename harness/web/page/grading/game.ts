/** A program that is played by hand. */
import { describeFault } from '../../../core/feedback/faults.js';
import { briefly, showStatement } from '../../../core/feedback/wording.js';
import { runCases, type Script } from '../../../core/model/assignment.js';
import type { FileEntry } from '../../../core/model/file.js';
import { createJob, type Job } from '../../../core/model/job.js';
import type { Language } from '../../../core/model/language.js';
import type { Location } from '../../../core/model/location.js';
import {
  type Ending,
  type Input,
  isFault,
  type Player,
  type Recording,
  type Runner,
} from '../../../core/model/recording.js';
import type { TraceView } from '../../../core/model/result.js';
import { jobFor } from '../../../core/play/play.js';
import { traceRun } from '../../../core/trace/trace-case.js';
import { viewOf } from '../../../core/trace/view.js';
import type { Course } from '../../course.js';

const scriptedDraws = 2000;
const fine = 2 ** 24;

/** How a game ended. */
export interface GameOver {
  /** What came after the last typed line. */
  printed: string;
  message: string;
  isFault: boolean;
  at?: Location | undefined;
}

export const jobOfCase = (script: Script): Job => ({ ...jobFor(script), piped: undefined, collectFiles: false });

/** A game with real chance. It has the assignment's files for playing, or else those of the program's first whole run. */
export function freeJob({ assignment, playFiles }: Course, program: string | undefined): Job {
  const draws = Array.from({ length: scriptedDraws }, () => ({ index: Math.floor(Math.random() * fine), count: fine }));
  const steps = assignment.steps.filter((step) => step.program === program);
  const scripts = steps.flatMap(runCases).flatMap((item) => item.scripts);
  const whole = scripts.find(({ call, test }) => !call && !test);
  const own = {
    args: assignment.play.args,
    files: Object.fromEntries(playFiles.map(({ path, data }) => [path, data])),
  };
  const { args, files } = whole && own.args.length + playFiles.length === 0 ? jobFor(whole) : own;
  return createJob({ args, files, draws });
}

/** It keeps what was typed. Its draws are in its job, so it can be run again, line by line. */
export class Game {
  private readonly inputs: Input[] = [];
  /** One that was stopped while it was busy may never end. */
  private ending: Ending = { kind: 'limit', limit: 'cpu' };

  constructor(
    private readonly job: Job,
    private readonly language: Language,
  ) {}

  async play(runner: Runner, player: Player): Promise<GameOver> {
    const recording = await runner.run(this.job, async (printed) => {
      const busy = this.ending;
      this.ending = { kind: 'waiting' };
      const input = await player(printed);
      if (!input) return undefined;
      this.ending = busy;
      this.inputs.push(input);
      return input;
    });
    const { ending, turns } = recording;
    this.ending = ending;
    const at = 'frames' in ending ? ending.frames.at(-1) : isFault(ending) && 'at' in ending ? ending.at : undefined;
    return { printed: turns.at(-1)?.printed ?? '', message: this.messageOf(recording), isFault: isFault(ending), at };
  }

  async trace(runner: Runner, files: FileEntry[]): Promise<TraceView | undefined> {
    const firstKey = this.inputs.findIndex((input) => !('line' in input));
    const ahead = this.inputs
      .slice(0, firstKey < 0 ? undefined : firstKey)
      .flatMap((input) => ('line' in input ? input.line : []));
    const trace = await traceRun(this.ending, (order) => {
      const left = [...this.inputs];
      return runner.run({ ...this.job, ahead, trace: order }, () => left.shift());
    });
    return trace && viewOf(trace, files);
  }

  private messageOf({ ending, returned: [value] }: Recording): string {
    if (isFault(ending)) return describeFault(ending).message;
    const [last, { words }] = [this.job.call?.at(-1), this.language];
    if (ending.kind === 'returned' && last && value !== undefined)
      return `${showStatement(last, words)} returned ${briefly(value, words)}.`;
    return `The program ended${ending.kind === 'exited' && ending.status !== 0 ? `, with exit status ${ending.status}` : ''}.`;
  }
}
