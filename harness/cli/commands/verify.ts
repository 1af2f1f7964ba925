import type { Command } from 'commander';
import { addExamples, addRunFlags, assignmentHelp, gradeOptions, type RunFlags, seedOption } from '../options.js';

export function verifyCommand(program: Command): void {
  const command = program
    .command('verify')
    .description('check that the specs are valid, and that the reference passes them')
    .argument('<assignment>', assignmentHelp)
    .addOption(seedOption());
  addRunFlags(command).action(async (name: string, flags: RunFlags) => {
    await (await import('../actions/verify.js')).runVerify(name, gradeOptions(flags, 'auto'));
  });
  addExamples(command, 'stepgrade verify guessing-game', 'stepgrade verify ./lab1');
}
