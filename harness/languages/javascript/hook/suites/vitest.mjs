// Runs a suite with vitest. The arguments are the node_modules folder that holds it, and the test file.
import { fileURLToPath } from 'node:url';
import { runVitest } from '../run-vitest.mjs';

const runner = fileURLToPath(new URL('vitest-runner.mjs', import.meta.url));
// Left to Node, as files in node_modules are, the runner would look for vitest only beside stepgrade.
const server = { deps: { inline: [/vitest-runner\.mjs$/] } };
const options = { runner, server, includeTaskLocation: true, allowOnly: true, update: 'none' };
// The types are gone already, and no tsconfig.json of the student's is to be read.
const vitest = await runVitest(process.argv[2], process.argv[3], options, { esbuild: false, oxc: false });
for (const error of vitest.state.getUnhandledErrors()) console.error(error.message);
process.exit(0);
