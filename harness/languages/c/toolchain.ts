import { extname } from 'node:path';
import { type FileEntry, textOf } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import { built, commandLine, unbuilt } from '../../host/process/build.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { asOperand, compiledHook, installation, needTool, stampOf } from '../../host/process/tools.js';
import { packageFile } from '../../host/system/package.js';
import { ownBuild } from './own-build.js';

const hook = packageFile('harness', 'languages', 'c', 'hook');
const advice = 'On Debian or Ubuntu: sudo apt-get install build-essential';
const shim = '.stepgrade/shim.so';

function finder(title: string, compilers: string[], units: string[]): FindToolchain {
  return async (_, program) => {
    if (process.platform !== 'linux')
      throw new UsageError(`${title} programs can be graded only on Linux. On Windows, use WSL.`);
    const [cc, compiler] = [needTool(['cc', 'gcc', 'clang'], advice), needTool(compilers, advice)];
    const isMade = /^makefile$/i.test(program.main);
    const buildLine = program.build ?? (isMade ? 'make' : undefined);
    const make = buildLine && /\bmake\b/.test(buildLine) ? [needTool(['make'], advice)] : [];
    if (buildLine && !program.run)
      throw new UsageError('Say in assignment.yaml, with "run", what the build makes. For example: run: ./game');
    return {
      version: stampOf([cc, compiler]),
      mounts: [cc, compiler, ...make].flatMap(installation),
      startupMs: 50,
      ownMiB: 0,
      reservedMiB: 64,
      async prepare({ program: { main, run = './program' }, files: sources }, build) {
        const text = sources
          .filter(({ path }) => units.includes(extname(path)))
          .map(({ data }) => textOf(data))
          .join('\n');
        const isPart = ({ path, data }: FileEntry): boolean =>
          path === main ||
          (units.includes(extname(path)) && !/\bmain\s*\(/.test(textOf(data)) && !text.includes(`#include "${path}"`));
        const usual = [compiler, '-o', 'program', ...sources.filter(isPart).map(asOperand), '-lm'];
        const [library, files] = await Promise.all([
          compiledHook(hook, (names) => [cc, '-shared', '-fPIC', '-O1', '-o', 'shim.so', ...names, '-ldl'], build),
          buildLine ? ownBuild(build, buildLine, sources) : built(build, usual, sources),
        ]);
        if (!Array.isArray(files)) return files;
        const command = { argv: commandLine(run), env: { LD_PRELOAD: `./${shim}` } };
        const all = [...files, ...library.map((file) => ({ ...file, path: shim }))];
        return unbuilt(command.argv, files) ?? { files: all, main, hooked: true, command };
      },
    };
  };
}

export const findC = finder('C', ['cc', 'gcc', 'clang'], ['.c']);
export const findCpp = finder('C++', ['c++', 'g++', 'clang++'], ['.cpp', '.cc', '.cxx']);
