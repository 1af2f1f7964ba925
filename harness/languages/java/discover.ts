import { posix } from 'node:path';
import type { FileEntry } from '../../core/model/file.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { Build } from '../../host/process/toolchain.js';
import { sourcesIn } from './compile.js';
import { isTest } from './facts.js';
import type { Jdk } from './jdk.js';
import { survey } from './survey.js';

/** The files that declare a main method. In an exercise that has none, any of its classes may be the main file. */
export async function discover(jdk: Jdk, build: Build, files: FileEntry[]): Promise<ProgramSpec[]> {
  const paths = sourcesIn(files).flatMap(({ path }) => (isTest(path) ? [] : path));
  const request = { sources: paths, provided: [], mains: [], listed: [], named: [], classPath: [] };
  const found = paths.length > 0 ? await survey(jdk, build, files, request) : undefined;
  if (!found || 'kind' in found) return [];
  const sources = found.sources.filter(({ importsJUnit }) => !importsJUnit);
  const entries = sources.filter(({ declaresMain }) => declaresMain);
  const names = (entries.length > 0 ? entries : sources).map(({ path }) => posix.basename(path));
  return [...new Set(names)]
    .sort((a, b) => Number(b === 'Main.java') - Number(a === 'Main.java'))
    .map((main) => ({ language: 'java', main, files: [] }));
}
