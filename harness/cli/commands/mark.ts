import { type Command, Option } from 'commander';
import { addExamples, repeatable } from '../options.js';

export function markCommand(program: Command): void {
  const command = program
    .command('mark')
    .description('mark a step by its rubric, or see how far the marking has got')
    .argument('<dir>', 'the folder that was --out for "grade"; alone, it shows the progress')
    .argument('[id]', 'the student, as in grades.csv')
    .option('--step <id>', 'the step, where several are marked by hand')
    .option('--as <name>', 'who marks')
    .optionsGroup('For one student:')
    .option('--item <id>', 'an item that applies; repeat it for more, or give none for full points', repeatable)
    .option('--comment <text>', 'a comment, in Markdown; repeat it for more', repeatable)
    .option('--at <file:line>', 'the line of a comment: the first --at is for the first --comment', repeatable)
    .option('--add', 'add to your earlier mark, in place of replacing it')
    .option('--remove', 'take your mark back; or with --item and no student, remove that item for everyone')
    .option('--keep <name>', "settle two marks: keep this marker's, or the one with this id")
    .option('--show', 'show the marks, the suggested items and what the same code got')
    .optionsGroup('For everyone:')
    .option('--text <text>', 'with --item: add that item to the rubric, or change its text')
    .option('--points <points>', 'with --item: its points, such as -3')
    .option('--share <names>', 'share the class out among these markers, such as ta-1,ta-2; or none')
    .option('--hide-names', 'with --share: "review" shows markers no names')
    .optionsGroup('Options:')
    .option('--no-sheets', 'save without writing the sheets and pages, which is quicker in a script')
    .addOption(new Option('--format <name>', 'for the progress and --show').choices(['text', 'json']))
    .action(async (...args) => (await import('../actions/mark.js')).runMark(args[0], args[1], args[2]));
  addExamples(
    command,
    'stepgrade mark grades student-07 --step style --as ta-1 --item names --at main.py:12 --comment "What is x?"',
    'stepgrade mark grades --step style --as ta-1 --item names --points -2',
    'stepgrade mark grades --share ta-1,ta-2,ta-3 --hide-names',
  );
}
