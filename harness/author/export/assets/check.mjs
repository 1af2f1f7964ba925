// Checks your program: see CHECKING.md.
import { fileURLToPath } from 'node:url';

process.argv.splice(2, 0, 'check', fileURLToPath(new URL('.stepgrade/assignment', import.meta.url)));
process.env.STEPGRADE_COMMAND = 'node check.mjs';
await import('./.stepgrade/dist/cli.js');
