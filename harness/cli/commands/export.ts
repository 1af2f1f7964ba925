import { Argument, type Command } from 'commander';
import { addExamples, addToolFlags, assignmentHelp } from '../options.js';

export function exportCommand(program: Command): void {
  const command = program
    .command('export')
    .description('write a page or a bundle for students to check themselves with, or a Gradescope autograder')
    .addArgument(new Argument('<bundle>', 'which bundle').choices(['web', 'student', 'gradescope']))
    .argument('<assignment>', assignmentHelp)
    .option('--out <path>', 'a zip, or a new folder (default: ASSIGNMENT-BUNDLE.zip); for web, an HTML file')
    .option('--with-reference', 'for web: add follow-through and playing the reference, which students can then read');
  addToolFlags(command)
    .optionsGroup('A late policy, for gradescope:')
    .option('--per-day <penalty>', 'points, or a share such as 10%, for each day late')
    .option('--grace <length>', 'lateness that is free, such as 15m or 2h')
    .option('--cap <penalty>', 'the most that lateness costs')
    .option('--due <time>', 'the due time (default: the one set in Gradescope)')
    .option('--zone <name>', "the course's time zone, such as America/New_York (default: this machine's)")
    .action(async (...args) => (await import('../actions/export.js')).runExport(args[0], args[1], args[2]));
  addExamples(
    command,
    'stepgrade export web lab1 --out check.html',
    'stepgrade export student lab1 --out lab1-student',
    'stepgrade export gradescope lab1 --out autograder.zip --per-day 10% --cap 50%',
  );
}
