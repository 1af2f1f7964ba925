/** The entry point of the script dist/check.js. */
import { checkCommand } from './commands/check.js';
import { runProgram } from './program.js';

runProgram([
  (program) =>
    checkCommand(program).action(async (name: string, path: string, flags) => {
      // The sandbox is tried while the rest is being loaded.
      if (flags.sandbox) void (await import('../host/sandbox/isolation.js')).chooseIsolation('auto');
      await (await import('./actions/check.js')).runCheck(name, path, flags);
    }),
]);
