import type { Command } from 'commander';
import { addExamples, addToolFlags, assignmentHelp, gradeOptions, type RunFlags } from '../options.js';

export function playCommand(program: Command): void {
  const command = program
    .command('play')
    .description('play the reference in the terminal')
    .argument('<assignment>', assignmentHelp)
    .argument('[args...]', 'arguments for the game, such as a word file')
    .option('--program <name>', 'the program, where there are several (default: the first)');
  addToolFlags(command).action(async (name: string, args: string[], flags: RunFlags & { program?: string }) => {
    await (await import('../actions/play.js')).runPlay(name, args, gradeOptions(flags, 'auto'), flags.program);
  });
  addExamples(command, 'stepgrade play guessing-game', 'stepgrade play guessing-game my_words.txt');
}
