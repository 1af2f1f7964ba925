// Runs a student's tests with vitest. The argument is the node_modules folder that holds it.
import { runVitest } from './run-vitest.mjs';
import { main, Tally } from './tally.cjs';

const vitest = await runVitest(process.argv[2], main);

const tally = new Tally();
function count({ type, tasks = [], result }) {
  // A file or a group fails with its tests, and by itself only if it has an error of its own.
  if (result?.state === 'fail' && result.errors?.length > 0) tally.fail(result.errors?.[0]);
  else if (result?.state === 'pass' && type === 'test') tally.passed++;
  for (const task of tasks) count(task);
}
for (const file of vitest.state.getFiles()) count(file);
tally.send(vitest.state.getUnhandledErrors().length === 0);
process.exit(0);
