import type { Fault } from '../../run/recording.js';
import { type FileEntry, textFile } from '../../support/files.js';
import { asset } from '../../support/package.js';
import { built, shell } from '../build.js';
import type { Build } from '../language.js';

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
