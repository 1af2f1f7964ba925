import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { GraderOptions } from '../../core/grade/grader.js';
import type { ToolOptions } from '../process/toolchain.js';
import type { Isolation } from '../sandbox/confined-process.js';
import { chooseIsolation, type SandboxChoice } from '../sandbox/isolation.js';
import type { RunOptions } from './open-program.js';

export interface GradeOptions extends ToolOptions, GraderOptions {
  sandbox?: SandboxChoice;
  /** How many cases run at once. The default is the number of cores. */
  jobs?: number;
}

/** `secrets` are the paths that programs must not see. */
export async function runOptions(options: GradeOptions, secrets: string[], isolation?: Isolation): Promise<RunOptions> {
  const { python, fork, jobs = availableParallelism() } = options;
  const inTurn = pLimit(jobs);
  return { python, fork, inTurn, secrets, isolation: isolation ?? (await chooseIsolation(options.sandbox)) };
}
