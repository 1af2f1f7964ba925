import type { Command } from 'commander';
import { addExamples, assignmentHelp } from '../options.js';

export function listCommand(program: Command): void {
  const command = program
    .command('list')
    .description('list the bundled assignments, or the steps and cases of one')
    .argument('[assignment]', assignmentHelp)
    .action(async (name?: string) => {
      process.stdout.write(await (await import('../actions/list.js')).listing(name));
    });
  addExamples(command, 'stepgrade list', 'stepgrade list guessing-game');
}
