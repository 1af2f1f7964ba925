import { delimiter, posix } from 'node:path';
import {
  changesOf,
  type FileChanges,
  type FileEntry,
  overlay,
  textFile,
  textOf,
  under,
} from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault } from '../../core/model/recording.js';
import type { Executable } from '../../host/process/executable.js';
import type { ClassFile } from './classes/class-file.js';
import { type CompiledClass, classesIn, type Holds } from './classes/hooked.js';
import type { ClassSource } from './classes/listing.js';
import { watchLoops } from './classes/stuck.js';
import { addTracing } from './classes/tracing.js';
import type { Compiled } from './compile.js';
import { hookFolder, type Jdk, sameOrder } from './jdk.js';

export const classFolder = '.stepgrade/classes';
const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
const packageFolder = ({ name }: CompiledClass): string => posix.dirname(name.replaceAll('.', '/'));

/** A class, and the path of its source if that is at hand. */
type Placed = CompiledClass & { path: string | undefined };

export function executableOf(
  jdk: Jdk,
  hook: FileEntry[],
  order: BuildOrder,
  compiled: Compiled,
  jars: string[],
): Executable | Fault {
  const { main, files, sources, notes } = compiled;
  const provided = new Set(order.files.flatMap(({ path, provided }) => (provided ? path : [])));
  const classes = classesIn(compiled.classes, holdsFor(order.jobs)).map((made) => ({
    ...made,
    path: sourceOf(made, sources),
  }));
  const isOwn = ({ path }: Placed): boolean => path !== undefined && !provided.has(path);
  const entry = entryAmong(classes, main, isOwn);
  if (!entry) return { kind: 'build', errors: [{ message: `${main} holds no class` }], output: '' };

  // The hook's side of this is Program.java.
  const facts = {
    main: entry.name,
    // Where a short name fits several, the first counts.
    classes: classes.toSorted((a, b) => distance(a, entry) - distance(b, entry)).map(({ name }) => name),
    sources: Object.fromEntries(classes.filter(isOwn).map(({ name, path }) => [name, path])),
    lines: Object.assign({}, ...sources.map(({ lines }) => lines)),
    ...(order.tests && testsAmong(classes.filter(({ path }) => path === main))),
  };
  const counting = [...new Map(classes.map((made) => [made.name, made])).values()];
  /** The student's own classes, changed once more. */
  const ownClasses = (edit: (file: ClassFile, source: ClassSource) => void): FileChanges => {
    const changed = counting.filter(isOwn).map(({ edited, path = '' }) => {
      const lines = textOf(files.find((other) => other.path === path)?.data).split(/\r\n?|\n/);
      return edited((file) => edit(file, { path, lines }));
    });
    return changesOf(under(classFolder, changed));
  };
  const classPath = [hookFolder, classFolder, ...jars, ...resourceFolders(files, entry)].join(delimiter);
  const memory = ['-Xms16m', `-Xmx${order.limits.memoryMiB}m`];
  return {
    files: [
      ...files,
      ...overlay(
        under(
          classFolder,
          counting.map(({ file }) => file),
        ),
        order.tests ? {} : ownClasses(watchLoops),
      ),
      ...hook.filter(({ path }) => !path.includes('/build/')),
      textFile('.stepgrade/program.json', JSON.stringify(facts)),
    ],
    main,
    notes,
    hooked: true,
    traced: async () => ownClasses((file, source) => addTracing(file, source, facts.lines)),
    command: {
      argv: [
        ...jdk.java,
        ...sameOrder,
        ...memory,
        ...(order.tests ? ['-ea'] : []),
        '-cp',
        classPath,
        'stepgrade.Launcher',
      ],
    },
  };
}

/** Any function that a case calls may get a stand-in in a later step. */
function holdsFor(jobs: Job[]): Holds {
  const callees = jobs.flatMap(({ call = [] }) => call.flatMap((step) => ('callee' in step ? step.callee : [])));
  return {
    methods: new Set([...callees, ...jobs.flatMap(({ count, standIns }) => [...count, ...standIns])].map(lastPart)),
    fields: new Set(jobs.flatMap(({ variables }) => Object.keys(variables)).map(lastPart)),
  };
}

function sourceOf(made: CompiledClass, sources: Compiled['sources']): string | undefined {
  const named = sources.filter(({ path }) => posix.basename(path) === made.source);
  const declaring = named.find(({ classes }) => classes?.some((name) => `${made.name}$`.startsWith(`${name}$`)));
  return (declaring ?? named.find(({ path }) => posix.dirname(path).endsWith(packageFolder(made))) ?? named[0])?.path;
}

/** The main file's class with a main method, else the course's only one, else the class that the main file is about. */
function entryAmong(classes: Placed[], main: string, isOwn: (made: Placed) => boolean): Placed | undefined {
  const isNamed = ({ name }: Placed): boolean => `${lastPart(name)}.java` === posix.basename(main);
  const inMain = classes
    .filter(({ path }) => path === main)
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)) || depthOf(a) - depthOf(b));
  const drivers = classes.filter((made) => made.hasMain && !isOwn(made));
  return (
    inMain.find(({ hasMain }) => hasMain) ??
    (drivers.length === 1 ? drivers[0] : undefined) ??
    inMain[0] ??
    classes.find(isNamed)
  );
}

const depthOf = ({ name }: Placed): number => name.split('$').length;
const distance = (made: Placed, entry: Placed): number =>
  depthOf(made) + (packageFolder(made) === packageFolder(entry) ? 0 : 100);

function testsAmong(classes: Placed[]): { tests: string[]; junit: 4 | 5 } {
  const usesJupiter = classes.some(({ uses }) => uses('org/junit/jupiter/'));
  // JUnit 4 fails a class that has no tests, while JUnit 5 passes over it.
  const marks = ['org/junit/Test;', 'org/junit/runner/RunWith;', 'junit/framework/TestCase'];
  const tests = classes.filter((made) => depthOf(made) === 1 && (usesJupiter || marks.some(made.uses)));
  return { tests: tests.map(({ name }) => name), junit: usesJupiter ? 5 : 4 };
}

/** Where getResource looks: as under Maven and Gradle, as under an editor that copies src/, and as under plain `java`. */
function resourceFolders(files: FileEntry[], entry: Placed): string[] {
  const declared = files.flatMap(({ path }) => /^(.*\/)?(main|test)\/resources\//.exec(path)?.[0] ?? []);
  const folder = posix.dirname(entry.path ?? '');
  const root = folder.endsWith(packageFolder(entry)) ? folder.slice(0, -packageFolder(entry).length) : folder;
  return [...new Set([...declared.sort(), root || '.', '.'])];
}
