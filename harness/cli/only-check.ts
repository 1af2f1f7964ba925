/** The entry point of the script dist/check.js. */
import { runCheck } from './actions/check.js';
import { checkCommand } from './commands/check.js';
import { runProgram } from './program.js';

export function check(): void {
  runProgram([(program) => checkCommand(program).action(runCheck)]);
}
