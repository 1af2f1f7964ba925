import type { Command } from 'commander';
import { addExamples, assignmentHelp } from '../options.js';

export function listCommand(program: Command): void {
  const command = program
    .command('list')
    .description('list the bundled assignments, or the steps and cases of one')
    .argument('[assignment]', assignmentHelp)
    .option('--python <path>', 'the Python with which to list the tests of a suite')
    .action(async (name: string | undefined, flags: { python?: string }) => {
      process.stdout.write(await (await import('../actions/list.js')).listing(name, flags));
    });
  addExamples(command, 'stepgrade list', 'stepgrade list guessing-game');
}
