// Runs a student's tests with vitest. The argument is the node_modules folder that holds it.
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { main, Tally } from './tally.cjs';

const from = createRequire(join(resolve(process.argv[2]), 'vitest', 'package.json'));
const { startVitest } = await import(pathToFileURL(from.resolve('vitest/node')).href);

// The student's own configuration is not read, so that it cannot choose other files.
const options = { config: false, include: [main], globals: true, watch: false, cache: false, reporters: [{}] };
const vitest = await startVitest('test', [], { ...options, pool: 'threads', maxWorkers: 1, passWithNoTests: true });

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
