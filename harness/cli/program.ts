import { Command, CommanderError } from 'commander';
import { messageOf, UsageError } from '../core/support/errors.js';
import { inert } from '../core/support/text.js';
import { exitOnSignals } from '../host/system/cleanup.js';
import { version } from '../host/system/package.js';
import { addExamples } from './options.js';

/** Reads the command line, and runs the one of these commands that it names. */
export function runProgram(commands: ((program: Command) => void)[]): void {
  exitOnSignals();
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => {});
  process.on('uncaughtException', (error) => process.exit(reportError(error)));

  const program = new Command('stepgrade')
    .description('Grade interactive console programs.')
    .version(version())
    .showHelpAfterError('Add --help for the options and an example.')
    .configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 30 })
    .exitOverride();
  for (const register of commands) register(program);
  addExamples(
    program,
    'stepgrade check guessing-game guessing_game.py',
    'stepgrade grade guessing-game submissions.zip --out grades',
    'stepgrade init lab1 --solution guess.py',
  );

  program.parseAsync().catch((error: unknown) => {
    process.exitCode = reportError(error);
  });
}

function reportError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof UsageError) {
    process.stderr.write(`${inert(error.message)}\n`);
    return 2;
  }
  const detail = (error instanceof Error && error.stack) || messageOf(error);
  process.stderr.write(`stepgrade itself went wrong, so nothing here is a grade. Please report this:\n${detail}\n`);
  return 3;
}
