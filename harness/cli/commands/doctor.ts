import type { Command } from 'commander';
import { addExamples, addToolFlags, assignmentHelp, type RunFlags } from '../options.js';

export function doctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('say what works on this machine, and how to mend the rest')
    .argument('[assignment]', `look only at what this needs: ${assignmentHelp}`);
  addToolFlags(command).action(async (name: string | undefined, flags: RunFlags) => {
    await (await import('../actions/doctor.js')).runDoctor(name, flags);
  });
  addExamples(command, 'stepgrade doctor', 'stepgrade doctor ./lab1');
}
