import { runOptions } from '../host/grading/options.js';
import { findToolchain } from '../languages/toolchains.js';
import type { Backend } from './backend.js';
import type { Setup } from './pool/messages.js';
import { Pool } from './pool/pool.js';

/** Grades on this machine. What would fail for every student is found before the first. */
export async function localBackend(setup: Setup): Promise<Backend> {
  const options = await runOptions(setup.options, []);
  const [program, other] = setup.assignment.programs;
  if (program && !other) await findToolchain(options, program);
  const pool = new Pool(options.jobs);
  // One more than the pool takes, so that the next submission is read while the others run.
  return {
    concurrency: options.jobs + 1,
    grade: (work) => pool.grade(setup, work),
    close: () => pool.close(),
  };
}
