import type { Command } from 'commander';
import { addExamples, addGradeFlags, assignmentHelp } from '../options.js';

export function gradeCommand(program: Command): void {
  const command = program
    .command('grade')
    .description('grade a whole class')
    .argument('<assignment>', assignmentHelp)
    .argument(
      '[input]',
      "a course site's download, or a folder with a file or folder for each student (default: the work that --out holds)",
    )
    .requiredOption('--out <dir>', 'the folder for grades.csv, index.html and the feedback')
    .option('--add', "add the input, or one student's file, to what --out holds")
    .option('--student <id>', 'with --add: whose work the input is')
    .option('--time <time>', "when the input's newest work came, such as 2031-03-04T18:30")
    .option(
      '--zone <name>',
      "the course's time zone, such as America/New_York (default: the folder's, or this machine's)",
    )
    .option('--same-assignment', 'go on though the spec or the input looks like another assignment')
    .option('--roster <file>', 'a CSV of the class, to list those who handed in nothing')
    .option('--gradebook <file>', "a course site's sheet of grades, to fill in a copy of")
    .option('--column <title>', "the gradebook's column for this assignment")
    .option('--layout <name>', 'canvas, moodle, blackboard, brightspace, gradescope or folders (default: detected)')
    .option('--queue <url>', 'let workers on this Redis do the grading');
  addGradeFlags(command).action(async (...args) =>
    (await import('../actions/grade.js')).runGrade(args[0], args[1], args[2]),
  );
  addExamples(
    command,
    'stepgrade grade guessing-game submissions.zip --out grades',
    'stepgrade grade ./lab1 submissions.zip --out grades --gradebook canvas.csv',
    'stepgrade grade ./lab1 late.py --out grades --add --student student-07',
  );
}
