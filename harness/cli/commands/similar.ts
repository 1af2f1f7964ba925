import type { Command } from 'commander';
import { addExamples } from '../options.js';

export function similarCommand(program: Command): void {
  const command = program
    .command('similar')
    .description('rank the pairs in a graded class whose code is most alike')
    .argument('<dir>', 'the folder that was --out for "grade"')
    .action(async (...args) => (await import('../actions/similar.js')).runSimilar(args[0]));
  addExamples(command, 'stepgrade similar grades');
}
