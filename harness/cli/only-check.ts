/** The entry point of the script dist/check.js. */
import { checkCommand } from './commands/check.js';
import { runProgram } from './program.js';

runProgram([checkCommand]);
