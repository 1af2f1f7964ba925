/** What the compiler and the linker said. */
import type { FileEntry } from '../../../core/model/file.js';
import type { Diagnostic, Fault } from '../../../core/model/recording.js';
import { buildFault } from '../../../host/process/build.js';
import { ownPath } from '../debug/debug-info.js';

function diagnostics(output: string, pattern: RegExp, files: FileEntry[]): Diagnostic[] {
  const paths = new Set(files.map(({ path }) => path));
  const found = [...output.matchAll(pattern)].map(([, path = '', line, text = '']): Diagnostic => {
    const file = ownPath(path, paths);
    const message = text.replaceAll('stepgrade_', '').replaceAll('`', "'");
    return file && line ? { message, at: { file, line: Number(line) } } : { message };
  });
  return [...new Map(found.map((item) => [JSON.stringify(item), item])).values()];
}

export const warningsIn = (output: string, files: FileEntry[]): Diagnostic[] =>
  diagnostics(output, /^([^:\n]+):(\d+):\d+: warning: (.*)$/gm, files).filter(({ at }) => at);

const compileErrors = /^([^:\n]+):(\d+):(?:\d+:)? (?:(?:fatal )?error:|\*\*\*(?! \[)) (.*)$/gm;
const linkErrors =
  /^(?:\S*ld(?:\.\w+)?: )?(?:([^:\n]+):(\d+))?.*?: ((?:undefined reference to|multiple definition of) `[^\n]*?'|cannot find -l\S+?(?=:|$))/gm;

export function faultIn(output: string, files: FileEntry[]): Fault {
  const compiling = diagnostics(output, compileErrors, files);
  // An error inside one of the library's templates belongs to the line that used it.
  const [use] = diagnostics(output, /^([^:\n]+):(\d+):\d+: +(required from here)$/gm, files).filter(({ at }) => at);
  const errors = [
    ...compiling.map((error) => (error.at || !use ? error : { ...error, at: use.at })),
    ...diagnostics(output, linkErrors, files),
  ];
  return buildFault(errors, output);
}

/** The names that the linker did not find, without their parameters. */
export const undefinedIn = (output: string): string[] =>
  [...output.matchAll(/undefined reference to `([^'([]+)/g)].map(([, name = '']) => name.replaceAll('::', '.'));
