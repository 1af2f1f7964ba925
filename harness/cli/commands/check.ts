import { type Command, InvalidArgumentError, Option } from 'commander';
import { addExamples, addGradeFlags, assignmentHelp, repeatable } from '../options.js';

function points(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of points, such as 80.');
}

/** The caller gives it its action. */
export function checkCommand(program: Command): Command {
  const command = program
    .command('check')
    .description('grade one program')
    .argument('<assignment>', assignmentHelp)
    .argument('[path]', 'a file, folder or zip', '.')
    .option('-s, --step <id>', 'only this step (repeatable)', repeatable)
    .option('-c, --case <name>', 'only the cases with this name, or with this in their name')
    .option('-v, --verbose', 'show every cause of failure, with its whole dialogue')
    .option('-w, --watch', 'check again whenever a file is saved')
    .option(
      '-f, --format <name[=file]>',
      'text (default), json, html, junit, tap, gradescope, github or classroom50 (repeatable)',
      repeatable,
    )
    .option('-o, --output <file>', 'write the report to a file', repeatable)
    .option('--min-score <points>', 'exit 0 from this score up (default: full marks)', points)
    .option('--show-hidden', 'show the details of hidden cases');
  addGradeFlags(command).addOption(
    new Option('--unprivileged', 'as root: where bubblewrap fails, run programs as a throwaway user').conflicts(
      'sandbox',
    ),
  );
  addExamples(
    command,
    'stepgrade check guessing-game guessing_game.py',
    'stepgrade check guessing-game --step C --watch',
    'stepgrade check ./lab1 --format text --format junit=report.xml',
  );
  return command;
}
