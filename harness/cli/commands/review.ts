import type { Command } from 'commander';
import { addExamples, wholeNumber } from '../options.js';

export function reviewCommand(program: Command): void {
  const command = program
    .command('review')
    .description('go through a graded class by mistake, and mark it, in a browser')
    .argument('<dir>', 'the folder that was --out for "grade"')
    .option('--as <name>', 'who marks (default: instructor)')
    .option('--hide-names', "show only marking, with students' names hidden")
    .option('--port <n>', 'the port on 127.0.0.1 (default: any that is free)', wholeNumber(0))
    .action(async (...args) => (await import('../actions/review.js')).runReview(args[0], args[1]));
  addExamples(command, 'stepgrade review grades', 'stepgrade review grades --as ta-1');
}
