import type { FileEntry } from '../../core/model/file.js';
import type { Diagnostic, Fault } from '../../core/model/recording.js';
import { clip } from '../../core/support/text.js';
import type { Build } from './toolchain.js';

/** cmd.exe reads quotes in its own way, which Node knows, so on Windows Node starts it. */
const throughNode = `const [line, ...rest] = process.argv.slice(1);
const words = [line, ...rest.map((word) => '"' + word.replaceAll('"', '""') + '"')];
process.exit(require('node:child_process').spawnSync(words.join(' '), { shell: true, stdio: 'inherit' }).status ?? 1);`;

export const shell = (line: string, platform = process.platform): string[] =>
  platform === 'win32' ? [process.execPath, '-e', throughNode, '--', line] : ['/bin/sh', '-c', line];

/** A command line to which a case's arguments can be added. A plain one needs no shell. */
export function commandLine(line: string): string[] {
  if (/^[\w./ -]+$/.test(line)) return line.trim().split(/ +/);
  return process.platform === 'win32' ? shell(line.trim()) : [...shell(`${line.trim()} "$@"`), 'sh'];
}

/** A fault if the command is a file of the program's own, and there is none. */
export function unbuilt([file = '']: string[], files: FileEntry[]): Fault | undefined {
  if (!file.startsWith('./') || files.some(({ path }) => path === file.slice(2))) return undefined;
  return { kind: 'build', errors: [{ message: `the build did not make ${file}` }], output: '' };
}

/** The compiler's temporary files have new names each time, and a result must not. */
export const buildFault = (errors: Diagnostic[], output: string): Fault => ({
  kind: 'build',
  errors: errors.slice(0, 5),
  output: clip(output.replace(/\/cc\w{6}\./g, '/cc.'), 4000),
});

/** The files after a build, or its first errors. With no command there is nothing to build. */
export async function built(
  build: Build,
  argv: string[] | undefined,
  files: FileEntry[],
): Promise<FileEntry[] | Fault> {
  if (!argv) return files;
  const outcome = await build({ argv }, files);
  if (outcome.status === 0) return outcome.files;
  const located = [
    ...outcome.output.matchAll(/^(?:\.\/)?(\S[^:\n]*):(\d+):(?:\d+:)? (?:(?:fatal )?error:|\*\*\*) (.*)$/gm),
  ].map(([, file = '', line, message = '']) => ({ message, at: { file, line: Number(line) } }));
  const linked = new Set(outcome.output.match(/(undefined reference to|multiple definition of) [`'][^'\n]*'/g));
  return buildFault([...located, ...[...linked].map((message) => ({ message }))], outcome.output);
}
