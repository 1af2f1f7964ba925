import type { FileEntry } from '../../core/model/file.js';
import type { Fault } from '../../core/model/recording.js';
import { clip } from '../../core/support/text.js';
import type { Build } from './toolchain.js';

export const shell = (line: string): string[] => ['/bin/sh', '-c', line];

/** A command line to which a case's arguments can be added. A plain one needs no shell. */
export function commandLine(line: string): string[] {
  return /^[\w./ -]+$/.test(line) ? line.trim().split(/ +/) : [...shell(`${line.trim()} "$@"`), 'sh'];
}

/** A fault if the command is a file of the program's own, and there is none. */
export function unbuilt([file = '']: string[], files: FileEntry[]): Fault | undefined {
  if (!file.startsWith('./') || files.some(({ path }) => path === file.slice(2))) return undefined;
  return { kind: 'build', errors: [{ message: `the build did not make ${file}` }], output: '' };
}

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
  const errors = [...located, ...[...linked].map((message) => ({ message }))].slice(0, 5);
  return { kind: 'build', errors, output: clip(outcome.output.replace(/\/cc\w{6}\./g, '/cc.'), 4000) };
}
