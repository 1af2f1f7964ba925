import { availableParallelism } from 'node:os';
import type { ToolOptions } from '../languages/language.js';
import type { RunOptions } from '../languages/open.js';
import { chooseIsolation, type SandboxChoice } from '../sandbox/isolation.js';

export interface GradeOptions extends ToolOptions {
  /** Grade only these steps, by id. */
  steps?: string[];
  /** Grade only the cases with this name; failing that, those whose name contains it. */
  case?: string;
  /** The seed of the generated cases. The default is fixed, so grades repeat. */
  seed?: number;
  /** False turns follow-through marks off. */
  followThrough?: boolean;
  sandbox?: SandboxChoice;
  /** How many cases run at once. The default is the number of cores. */
  jobs?: number;
}

/** `secrets` are the paths that programs must not see. */
export async function runOptions(options: GradeOptions, secrets: string[]): Promise<RunOptions> {
  const { python, fork, jobs = availableParallelism() } = options;
  return { python, fork, jobs, secrets, isolation: await chooseIsolation(options.sandbox) };
}
