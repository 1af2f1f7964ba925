import { type Command, Option } from 'commander';
import type { TraceFlags } from '../actions/trace.js';
import { addExamples, addGradeFlags, assignmentHelp } from '../options.js';

export function traceCommand(program: Command): void {
  const command = program
    .command('trace')
    .description('show one case line by line, with the variables')
    .argument('<assignment>', assignmentHelp)
    .argument('[path]', 'a file, folder or zip', '.')
    .requiredOption('-c, --case <name>', 'the case, by its name or a part of it')
    .option('-s, --step <id>', 'its step, where several have such a case')
    .addOption(new Option('-f, --format <name>', 'a table, or data').choices(['text', 'json']).default('text'))
    .option('--show-hidden', 'allow a hidden case');
  addGradeFlags(command).action(async (name: string, path: string, flags: TraceFlags) => {
    await (await import('../actions/trace.js')).runTrace(name, path, flags);
  });
  addExamples(command, 'stepgrade trace ./lab1 lab1.py --case "an empty list"');
}
