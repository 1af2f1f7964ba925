import type { Command } from 'commander';
import { addExamples } from '../options.js';

export function adjustCommand(program: Command): void {
  const command = program
    .command('adjust')
    .description('make a decision that outlives every regrade')
    .argument('<dir>', 'the folder that was --out for "grade"; alone, it applies an edited adjustments.yaml')
    .argument('[id]', 'the student, as in grades.csv, or one member of a group')
    .option('--why <text>', 'the reason, which students see')
    .option('--dry-run', 'show whose scores would move, and save nothing')
    .optionsGroup('For one student:')
    .option('--score <points>', 'set the final score, or that of --step')
    .option('--change <points>', 'add to the score or that of --step, such as +2 or -1.5')
    .option('--step <id>', 'the step for --score, --change, --waive or --drop')
    .option('--comment <text>', 'a remark on the feedback')
    .option('--excuse', 'leave the student with no score')
    .option('--extend <time>', 'a due time of their own')
    .option('--handed-in <time>', 'when their latest attempt came')
    .option('--attempt <n>', 'the attempt that counts, from 1')
    .optionsGroup('For everyone:')
    .option('--due <time>', 'the due time, such as 2031-03-04T23:59')
    .option('--grace <length>', 'with --due: lateness that is free, such as 15m or 2h')
    .option('--per-day <penalty>', 'with --due: points, or a share such as 10%, for each day')
    .option('--cap <penalty>', 'with --due: the most that lateness costs')
    .option('--zone <name>', "the course's time zone, such as America/New_York")
    .option('--attempts <which>', 'latest (the default) or best')
    .option('--accept <wording>', 'accept a wording: the printed line, or its id')
    .option('--waive <mistake>', 'let a mistake cost nothing: its words, or its id')
    .option('--drop <case>', 'drop a case of --step')
    .optionsGroup('Options:')
    .option('--mistakes', "list the class's mistakes and wordings, with their ids")
    .option('--list', 'list the decisions, with their ids')
    .option('--undo <id>', 'take a decision back')
    .action(async (...args) => (await import('../actions/adjust.js')).runAdjust(args[0], args[1], args[2]));
  addExamples(
    command,
    'stepgrade adjust grades student-07 --score 85 --why "Shown in the lab"',
    'stepgrade adjust grades --due 2031-03-04T23:59 --per-day 10% --cap 50%',
    'stepgrade adjust grades --accept "Your guess:" --dry-run',
  );
}
