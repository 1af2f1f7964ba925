import type { Command } from 'commander';
import { addExamples, addRunFlags, gradeOptions, type RunFlags } from '../options.js';

export function workerCommand(program: Command): void {
  const command = program
    .command('worker')
    .description('grade the submissions that "grade --queue" hands out')
    .requiredOption('--queue <url>', 'the Redis to take jobs from; whoever can write to it can run code here');
  addRunFlags(command).action(async (flags: RunFlags & { queue: string }) => {
    const [{ serve }, { say }] = await Promise.all([import('../../course/queue/worker.js'), import('../progress.js')]);
    await serve(flags.queue, gradeOptions(flags, 'required'), say);
  });
  addExamples(command, 'stepgrade worker --queue redis://localhost:6379');
}
