import { type Command, InvalidArgumentError, Option } from 'commander';
import type { GradeOptions } from '../host/grading/options.js';

export const assignmentHelp = 'a bundled name (see "stepgrade list") or a folder with an assignment.yaml';

export interface RunFlags {
  python?: string;
  fork: boolean;
  sandbox: boolean;
  jobs?: number;
}

export interface GradeFlags extends RunFlags {
  seed?: number;
  followThrough: boolean;
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The flags of every command that runs programs. */
export function addRunFlags(command: Command): Command {
  return addToolFlags(
    command.option('-j, --jobs <n>', 'how many programs run at once (default: all cores)', wholeNumber(1)),
  );
}

export function addToolFlags(command: Command): Command {
  return command
    .option('--python <path>', 'the Python to use (default: python3, python or py)')
    .option('--no-sandbox', 'run programs without bubblewrap, with all your rights')
    .addOption(new Option('--no-fork', 'start a new Python for each case').hideHelp());
}

export const seedOption = (): Option =>
  new Option('--seed <n>', 'make other generated cases than the usual ones').argParser(wholeNumber(0));

/** The flags of every command that gives a grade. */
export function addGradeFlags(command: Command): Command {
  return addRunFlags(
    command
      .addOption(seedOption())
      .option('--no-follow-through', 'give no marks for cases that fail only through an earlier step'),
  );
}

export function gradeOptions(flags: RunFlags & Partial<GradeFlags>, sandbox: GradeOptions['sandbox']): GradeOptions {
  const { python, fork, jobs, seed, followThrough } = flags;
  return { python, fork, jobs, seed, followThrough, sandbox: flags.sandbox ? sandbox : 'off' };
}

export function addExamples(command: Command, ...lines: string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`);
}
