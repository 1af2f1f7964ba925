// Checks your program: see CHECKING.md.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const specs = new URL('.stepgrade/specs/', import.meta.url);
const name = readdirSync(specs).find((entry) => !entry.startsWith('.'));
process.argv.splice(2, 0, 'check', fileURLToPath(specs) + name);
process.env.STEPGRADE_COMMAND = 'node check.mjs';
await import('./.stepgrade/dist/cli.js');
