// Checks your program: see CHECKING.md.
import { fileURLToPath } from 'node:url';

const command = process.argv[2] === 'trace' ? process.argv.splice(2, 1)[0] : 'check';
process.argv.splice(2, 0, command, fileURLToPath(new URL('.stepgrade/assignment', import.meta.url)));
process.env.STEPGRADE_COMMAND = 'node check.mjs';
await import('./.stepgrade/dist/cli.js');
