import { runOptions } from '../host/grading/options.js';
import { findToolchain } from '../languages/toolchains.js';
import type { Backend } from './backend.js';
import { Graders } from './graders/graders.js';
import type { Setup } from './graders/messages.js';

/** Grades on this machine. What would fail for every student is found before the first. */
export async function localBackend(given: Setup, handedIn: number): Promise<Backend> {
  const options = await runOptions(given.options, []);
  const setup = { ...given, isolation: options.isolation };
  const [program, other] = setup.assignment.programs;
  if (program && !other) await findToolchain(options, program);
  const { concurrency } = options.inTurn;
  const graders = new Graders(concurrency, handedIn);
  // One more than there are graders, so that the next submission is read while the others run.
  return {
    concurrency: concurrency + 1,
    grade: (work) => graders.grade(setup, work),
    close: () => graders.close(),
  };
}
