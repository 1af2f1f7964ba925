import { type FileEntry, textFile } from '../../core/model/file.js';
import type { Fault } from '../../core/model/recording.js';
import { built, shell } from '../../host/process/build.js';
import type { Build } from '../../host/process/toolchain.js';
import { asset } from '../../host/system/package.js';

const folder = '.stepgrade/bin';
const compilers = ['cc', 'gcc', 'clang', 'c++', 'g++', 'clang++'];

/** Runs a build whose flags we do not choose, such as a student's Makefile, with compiler.sh before the compilers. */
export async function ownBuild(build: Build, line: string, sources: FileEntry[]): Promise<FileEntry[] | Fault> {
  const script = asset('languages/c', 'compiler.sh');
  const fronts = compilers.map((name) => textFile(`${folder}/${name}`, script, true));
  const argv = shell(`export STEPGRADE_PATH="$PATH" PATH="$PWD/${folder}:$PATH"; ${line}`);
  const files = await built(build, argv, [...sources, ...fronts]);
  return Array.isArray(files) ? files.filter(({ path }) => !path.startsWith(`${folder}/`)) : files;
}
