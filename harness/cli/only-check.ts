/** The entry point of the script dist/check.js. */
import type { ChildProcess } from 'node:child_process';
import { adoptRuleProcess } from '../host/syntax/rules-apart.js';
import { runCheck } from './actions/check.js';
import { checkCommand } from './commands/check.js';
import { runProgram } from './program.js';

export function check(rules: ChildProcess): void {
  adoptRuleProcess(rules);
  runProgram([(program) => checkCommand(program).action(runCheck)]);
}
