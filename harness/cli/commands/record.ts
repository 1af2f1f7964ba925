import { type Command, Option } from 'commander';
import { addExamples, addToolFlags } from '../options.js';

export function recordCommand(program: Command): void {
  const command = program
    .command('record')
    .description('make cases from the reference: play one, or fill in and update the written ones')
    .argument('<assignment>', "the assignment's folder")
    .argument('[args...]', 'with --name: arguments for the program')
    .option('--name <name>', 'play the reference now, and save the dialogue as a case of this name')
    .option('-s, --step <id>', 'with --name: the step, which may be new (default: the last)')
    .option('--program <name>', 'with --name: the program, where there are several')
    .option(
      '--call <statement>',
      'with --name: call a function in place of running the program; repeat it for stages',
      (call: string, earlier: string[] = []) => [...earlier, call],
    )
    .option('--now <time>', 'with --name: what the clock says, such as 2031-03-04T12:00:00')
    .option('--stdin', 'with --name: save what is typed or piped in as "stdin", for a program that reads all its input')
    .option('--free', 'keep the values that each turn shows, and leave the wording free')
    .option('--hidden', 'with --name: hide the case from students')
    .option('--draws <pool>', 'what the program draws from: 1..100, or rock,paper,scissors, or a file of lines')
    .addOption(new Option('--update', 'rewrite the cases that the reference no longer passes').conflicts('name'));
  addToolFlags(command).action(async (...args) =>
    (await import('../actions/record.js')).runRecord(args[0], args[1], args[2]),
  );
  addExamples(
    command,
    'stepgrade record lab1 --name "a win in three guesses" --draws 1..100',
    'stepgrade record lab1 --name "a tip" --free',
    'stepgrade record lab1',
    'stepgrade record lab1 --update',
  );
}
