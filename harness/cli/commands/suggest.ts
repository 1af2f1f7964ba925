import { type Command, Option } from 'commander';
import { addExamples, addRunFlags, wholeNumber } from '../options.js';

const words = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];

export function suggestCommand(program: Command): void {
  const command = program
    .command('suggest')
    .description('find the cases that an assignment lacks')
    .argument('<dir>', 'a folder with an assignment.yaml')
    .option('--write', 'add the cases to the steps')
    .option('--accept <edges>', 'use these of the listed edges too, with commas between them, or "all"', words)
    .option('--class <grades>', 'look for inputs on which students with full marks differ, in this grade folder')
    .option('--inputs <n>', 'how many inputs like the examples to make for each call or dialogue', wholeNumber(1), 200)
    .option('--seed <n>', 'make other inputs than the usual ones', wholeNumber(0))
    .addOption(new Option('-f, --format <name>', 'the form of the report').choices(['text', 'json']).default('text'));
  addRunFlags(command).action(async (dir, flags) =>
    flags.class
      ? (await import('../actions/suggest-class.js')).runSuggestClass(dir, flags)
      : (await import('../actions/suggest.js')).runSuggest(dir, flags),
  );
  addExamples(
    command,
    'stepgrade suggest lab1',
    'stepgrade suggest lab1 --write --accept empty,zero',
    'stepgrade suggest lab1 --class grades',
  );
}
