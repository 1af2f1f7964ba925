import type { Command } from 'commander';
import { addExamples, addRunFlags } from '../options.js';

export function importCommand(program: Command): void {
  const command = program
    .command('import')
    .description('make an assignment of the tests that you have')
    .argument(
      '<path>',
      'a folder or zip: Gradescope, Exercism, TMC, Kattis, check50, Classroom, test files, or input and output',
    )
    .requiredOption('--out <dir>', 'a new folder')
    .option('--solution <path>', 'your solution: a file or a folder')
    .option('--main <file>', 'the file that students hand in, if the tests do not say')
    .option('--run <command>', 'for input and output files: the command that starts a program in another language');
  addRunFlags(command).action(async (...args) => (await import('../actions/import.js')).runImport(args[0], args[1]));
  addExamples(
    command,
    'stepgrade import autograder.zip --out hw1 --solution calculator.py',
    'stepgrade import tests --out lab2',
  );
}
