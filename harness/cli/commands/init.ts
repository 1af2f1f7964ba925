import { type Command, Option } from 'commander';
import { addExamples, addToolFlags } from '../options.js';

export function initCommand(program: Command): void {
  const command = program
    .command('init')
    .description('make an assignment of your own')
    .argument('<dir>', 'a new folder')
    .option('--solution <path>', 'your solution: a file or a folder')
    .addOption(new Option('--from <assignment>', 'start from a copy of this assignment').conflicts('solution'))
    .addOption(new Option('--handout <file>', 'its Markdown, if not handout.md beside the solution').conflicts('from'))
    .option('--main <file>', "the solution's entry point, if it has several files")
    .option('--run <command>', 'the command that starts it, for a Makefile or another language');
  addToolFlags(command).action(async (...args) => (await import('../actions/init.js')).runInit(args[0], args[1]));
  addExamples(command, 'stepgrade init lab1 --solution guess.py', 'stepgrade init my-hangman --from fruit-hangman');
}
