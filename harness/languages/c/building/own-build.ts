/** A build whose options we do not choose, such as a student's Makefile. assets/compiler.sh stands before each compiler. */

import { posix } from 'node:path';
import { type FileEntry, textFile, textOf } from '../../../core/model/file.js';
import type { Fault } from '../../../core/model/recording.js';
import { UsageError } from '../../../core/support/errors.js';
import { shellQuote } from '../../../core/support/text.js';
import { shell } from '../../../host/process/build.js';
import { asset } from '../../../host/system/package.js';
import { isProgram } from '../debug/elf.js';
import { checkedLinking } from '../memory/options.js';
import { type Compiler, debugOptions } from './compiler.js';
import { firstFolder, headerFolders, lastFolder } from './headers.js';
import { faultIn, warningsIn } from './messages.js';
import type { Built } from './usual-build.js';

const folder = '.stepgrade/bin';
const usualNames = ['cc', 'gcc', 'clang', 'c++', 'g++', 'clang++'];
/** Such as g++-13 and clang-17. */
const versionedNames = /(?<![\w/-])(?:gcc|g\+\+|clang(?:\+\+)?)(?:-[\d.]+|\.exe)(?![\w-])/g;
const absentCompiler = /: (\S*(?:cc|\+\+|clang)(?:-[\d.]+)?): (?:No such file or directory|(?:command )?not found)$/im;

export function buildLineFor(main: string): string | undefined {
  if (/^(gnu)?makefile$/i.test(main))
    return /^(Makefile|makefile|GNUmakefile)$/.test(main) ? 'make' : `make -f ${main}`;
  return main === 'CMakeLists.txt' ? 'cmake -S . -B build && cmake --build build' : undefined;
}

/** The programs that a build has made. */
export const programsIn = (files: FileEntry[], sources: FileEntry[]): FileEntry[] =>
  files.filter((file) => !sources.includes(file) && !file.path.includes('CMakeFiles/') && isProgram(file.data));

function script(line: string, { sources, memoryOptions, isChecked }: Compiler, hasCalls: boolean): string {
  const provided = sources.filter((file) => file.provided);
  const libraries = provided.filter(({ path }) => /\.(a|so)$/.test(path)).map(({ path }) => posix.dirname(path));
  const list = (folders: string[]): string => folders.map((path) => `"$PWD"/${shellQuote(path)}`).join(':');
  const variables = {
    STEPGRADE_PATH: '"$PATH"',
    // An optimiser would do away with static functions and variables.
    STEPGRADE_OPTIONS: shellQuote([...debugOptions(hasCalls), ...(hasCalls ? ['-O0'] : [])].join(' ')),
    STEPGRADE_MEMORY: shellQuote(memoryOptions.join(' ')),
    STEPGRADE_CHECKED: isChecked ? checkedLinking : '',
    STEPGRADE_HEADERS: list([lastFolder]),
    PATH: `${list([folder])}:"$PATH"`,
    CPATH: list([firstFolder, ...headerFolders(provided)]),
    ...(libraries.length > 0 && { LIBRARY_PATH: list(libraries), LD_RUN_PATH: shellQuote(libraries.join(':')) }),
  };
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  return `export ${settings.join(' ')}; ${line}`;
}

export async function ownBuild(
  compiler: Compiler,
  line: string,
  run: string | undefined,
  hasCalls: boolean,
): Promise<Built | Fault> {
  const { sources } = compiler;
  const recipes = sources.filter(({ path }) => /makefile$|\.mk$|\.sh$/i.test(path)).map(({ data }) => textOf(data));
  const names = new Set([...usualNames, ...([line, ...recipes].join('\n').match(versionedNames) ?? []).slice(0, 20)]);
  const fronts = [...names].map((name) => textFile(`${folder}/${name}`, asset('languages/c', 'compiler.sh'), true));
  // What CMake left on the student's machine names that machine's folders, and stops it here.
  const stale = sources.some(({ path }) => path.endsWith('CMakeCache.txt'))
    ? 'find . -name CMakeCache.txt -delete; '
    : '';
  const { status, output, files } = await compiler.run(shell(stale + script(line, compiler, hasCalls)), fronts);
  const absent = status !== 0 && absentCompiler.exec(output)?.[1];
  if (absent && !absent.startsWith('.'))
    throw new UsageError(`The build uses the compiler ${absent}, which this machine lacks. Install it.`);
  if (status !== 0) return faultIn(output, sources);
  const programs = programsIn(files, sources);
  const words = (run ?? '').split(/\s+/).map((word) => posix.normalize(word));
  return {
    files: files.filter(({ path }) => !path.startsWith('.stepgrade/') && !path.includes('CMakeFiles/')),
    program: programs.find(({ path }) => words.includes(path)) ?? (programs.length === 1 ? programs[0] : undefined),
    warnings: warningsIn(output, sources),
  };
}
