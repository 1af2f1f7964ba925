import { type Command, Option } from 'commander';
import { addExamples, addRunFlags, assignmentHelp, seedOption, wholeNumber } from '../options.js';

export function auditCommand(program: Command): void {
  const command = program
    .command('audit')
    .description('put small mistakes into a correct solution, and list those that the cases miss')
    .argument('<assignment>', assignmentHelp)
    .argument('[solution]', "a correct program (default: the assignment's own)")
    .option('--sample <n>', 'try only this many mistakes, chosen by the seed', wholeNumber(1))
    .addOption(new Option('-f, --format <name>', 'the form of the report').choices(['text', 'json']).default('text'))
    .addOption(seedOption());
  addRunFlags(command).action(async (...args) =>
    (await import('../actions/audit.js')).runAudit(args[0], args[1], args[2]),
  );
  addExamples(command, 'stepgrade audit lab1', 'stepgrade audit guessing-game guessing_game.py --sample 50');
}
