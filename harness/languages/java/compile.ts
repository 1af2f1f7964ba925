import { posix } from 'node:path';
import { type FileEntry, under } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault, Note } from '../../core/model/recording.js';
import { Ungradable } from '../../core/submission/errors.js';
import { listOf } from '../../core/support/text.js';
import { shell } from '../../host/process/build.js';
import type { Build } from '../../host/process/toolchain.js';
import { classesIn } from './classes/hooked.js';
import { buildFault, errorsIn } from './diagnostics.js';
import { isTest } from './facts.js';
import type { Jdk } from './jdk.js';
import { type Source, type Survey, survey } from './survey.js';

export interface Compiled {
  main: string;
  /** The class files, and all other files. */
  classes: FileEntry[];
  files: FileEntry[];
  /** The sources that were compiled. A build of the course's own tells only their paths. */
  sources: (Partial<Source> & { path: string })[];
  notes: Note[];
}

const givenFolder = '.stepgrade/given';
const isClass = ({ path }: FileEntry): boolean => path.endsWith('.class');

/** A module's declaration is left out, as programs run from the class path. */
export const sourcesIn = (files: FileEntry[]): FileEntry[] =>
  files.filter(({ path }) => path.endsWith('.java') && posix.basename(path) !== 'module-info.java');

/** Each part of each dotted name in these jobs. */
function namesIn(jobs: Job[]): string[] {
  const names = jobs.flatMap(({ call = [], variables, inspect }) => [
    ...Object.keys(variables),
    ...inspect,
    ...call
      .flatMap((statement) => [statement, ...('args' in statement ? statement.args : [])])
      .flatMap((part) =>
        'callee' in part ? (part.code?.match(/\w+/g) ?? part.callee) : 'name' in part ? part.name : [],
      ),
  ]);
  return [...new Set(names.flatMap((name) => name.split('.')))];
}

export async function compile(jdk: Jdk, build: Build, order: BuildOrder, jars: string[]): Promise<Compiled | Fault> {
  if (order.program.build) return buildAsTold(build, order.program.build, order);
  const found = await surveyOf(jdk, build, order, jars);
  return 'kind' in found ? found : compiledFrom(found, order);
}

const givenClasses = (files: FileEntry[]): FileEntry[] =>
  classesIn(files.filter(({ provided }) => provided)).map(({ file }) => file);

export function surveyOf(jdk: Jdk, build: Build, order: BuildOrder, jars: string[]): Promise<Survey | Fault> {
  const { program, files, jobs } = order;
  const mains = [program.main, ...(program.alternatives ?? [])];
  const sources = sourcesIn(files).filter(
    ({ path, provided }) => order.tests || provided || !isTest(path) || [...mains, ...program.files].includes(path),
  );
  return survey(jdk, build, [...files, ...under(givenFolder, givenClasses(files))], {
    sources: sources.map(({ path }) => path),
    provided: sources.filter(({ provided }) => provided).map(({ path }) => path),
    mains,
    listed: program.files,
    named: namesIn(jobs),
    classPath: [givenFolder, ...jars],
  });
}

export function compiledFrom(found: Survey, { program, files }: BuildOrder): Compiled | Fault {
  const [main, last] = [found.mains[0], found.tries.at(-1)];
  if (!main) return { kind: 'build', errors: [{ message: `${program.main} is not a .java file` }], output: '' };
  if (!last)
    throw new Ungradable(
      `It is not clear which file to grade: ${listOf(found.mains.slice(0, 5), 'or')}. Keep one with a main method.`,
    );
  if (!last.worked) return buildFault(last.output);
  const unused = found.tries
    .slice(0, -1)
    .flatMap(({ output }) => errorsIn(output))
    .filter(({ at }) => !last.read.includes(at?.file ?? ''));
  return {
    main,
    // Of two classes with one name, the later counts.
    classes: [...found.files.filter(({ path }) => path.startsWith(`${last.folder}/`)), ...givenClasses(files)],
    files: files.filter((file) => !isClass(file)),
    sources: found.sources.filter(({ path }) => last.read.includes(path)),
    notes: unused.slice(0, 1).map(({ at }) => ({ code: 'left-out', detail: at?.file, at })),
  };
}

async function buildAsTold(build: Build, line: string, { program, files }: BuildOrder): Promise<Compiled | Fault> {
  const made = await build({ argv: shell(line) }, files);
  if (made.status !== 0) return buildFault(made.output);
  return {
    main: program.main,
    classes: made.files.filter(isClass),
    files: made.files.filter((file) => !isClass(file)),
    sources: sourcesIn(made.files).map(({ path }) => ({ path })),
    notes: [],
  };
}
