import type { FileEntry } from '../../core/model/file.js';
import { uncheckedCodes } from '../../core/model/memory.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault } from '../../core/model/recording.js';
import { UsageError } from '../../core/support/errors.js';
import { buildFault, commandLine, unbuilt } from '../../host/process/build.js';
import type { Executable } from '../../host/process/executable.js';
import type { Build, FindToolchain } from '../../host/process/toolchain.js';
import { compiledHook, installation, needTool, stampOf } from '../../host/process/tools.js';
import { packageFile } from '../../host/system/package.js';
import { which } from '../../host/system/which.js';
import { languageOf } from '../index.js';
import { Compiler, type Compilers } from './building/compiler.js';
import { declarationsIn } from './building/declarations.js';
import { buildLineFor, ownBuild } from './building/own-build.js';
import { usualBuild } from './building/usual-build.js';
import { buildDriver, hookPath, needsDriver } from './calls/driver.js';
import { readDebugInfo } from './debug/debug-info.js';
import { discover } from './discover.js';
import { canCheck, checkedEnvironment, checkedNeeds } from './memory/options.js';
import { type WatchedFile, watchedFiles, withWatches } from './memory/watched.js';
import { refiner } from './refine.js';

const advice = (name: string): string => `On Debian or Ubuntu: sudo apt-get install ${name}`;
const hookOptions = [
  '-shared',
  '-fPIC',
  '-O1',
  '-fno-builtin',
  '-static-libgcc',
  '-Wl,-z,initfirst,-soname,hook.so,--wrap=strlen',
];

async function buildHook(cc: string, build: Build, checked: boolean): Promise<FileEntry> {
  const isWanted = (name: string): boolean => name.endsWith('.c') && !name.startsWith(checked ? 'graded/' : 'checked/');
  const [library] = await compiledHook(
    packageFile('harness', 'languages', 'c', 'hook'),
    (names) => [cc, ...hookOptions, '-o', 'hook.so', ...names.filter(isWanted), '-ldl'],
    build,
  );
  return { ...(library as FileEntry), path: hookPath };
}

/** Watching every variable only helps to name an error, so a program that does not build that way does without. */
async function prepareChecked(order: BuildOrder, tools: Compilers, build: Build): Promise<Executable | Fault> {
  const watched = await watchedFiles(order.files, languageOf(order.program.language));
  const files = order.files.map((file) => withWatches(file, watched.get(file.path)));
  const made = await prepare({ ...order, files }, tools, build, watched);
  if (!('kind' in made) || files.every((file) => order.files.includes(file))) return made;
  return prepare(order, tools, build, new Map([...watched].map(([path, file]) => [path, { ...file, watches: [] }])));
}

/** With `watched`, the build is a checked one. */
async function prepare(
  order: BuildOrder,
  tools: Compilers,
  build: Build,
  watched?: Map<string, WatchedFile>,
): Promise<Executable | Fault> {
  const { main, run, build: buildLine = buildLineFor(main) } = order.program;
  const jobs = order.jobs.filter(needsDriver);
  if (jobs.length > 0) needTool(['c++', 'g++', 'clang++'], `Calls need it, in C too. ${advice('build-essential')}`);
  const compiler = new Compiler(tools, build, order.files, Boolean(watched));
  if (!tools.checksMemory) compiler.notes.push({ code: uncheckedCodes.machine });
  const [hook, built] = await Promise.all([
    buildHook(tools.cc, build, compiler.isChecked),
    buildLine ? ownBuild(compiler, buildLine, run, jobs.length > 0) : usualBuild(compiler, main, jobs.length > 0),
  ]);
  if ('kind' in built) return built;
  const { program, warnings, unlinked } = built;
  if (!run && !program) return buildFault([{ message: 'the build must make exactly one program' }], '');
  const argv = run ? commandLine(run) : [`./${program?.path}`];
  const absent = unbuilt(argv, built.files);
  if (absent) return absent;

  const driver = jobs.length > 0 ? await buildDriver({ order, jobs, compiler, built, hook }) : undefined;
  // A line is of use to students only in a file of their own.
  const paths = new Set(order.files.filter(({ provided }) => !provided).map(({ path }) => path));
  const preloads = driver?.library ? [hook, driver.library] : [hook];
  const env = {
    LD_PRELOAD: preloads.map(({ path }) => `./${path}`).join(':'),
    ...(unlinked && { STEPGRADE_UNLINKED: '1' }),
    ...(watched && checkedEnvironment(order.limits.memoryMiB)),
  };
  // The program with the driver in it takes the place of the one without.
  const driven = (file: FileEntry): FileEntry =>
    file === program && driver?.program ? { ...file, data: driver.program.data } : file;
  return {
    files: [...built.files.map(driven), ...preloads],
    main,
    hooked: true,
    command: { argv, env },
    forHook: driver?.forHook,
    needs: watched && checkedNeeds,
    notes: [...new Map(compiler.notes.map((note) => [JSON.stringify(note), note])).values()],
    refine: refiner(() => ({
      debug: readDebugInfo((driver?.program ?? program)?.data ?? new Uint8Array(), paths),
      warnings,
      watched,
      unlinked: unlinked ?? driver?.unlinked,
      refusal: (shape, statement) =>
        driver?.refusal(shape, statement) ??
        unlinked ??
        buildFault([{ message: 'this call is not among those that the program was built for' }], ''),
    })),
  };
}

function finder(language: string, title: string, names: string[], units: string[]): FindToolchain {
  return async (_, program) => {
    if (process.platform !== 'linux')
      throw new UsageError(`${title} programs can be graded only on Linux. On Windows, use WSL.`);
    const essentials = advice('build-essential');
    const [cc, main] = [needTool(['cc', 'gcc', 'clang'], essentials), needTool(names, essentials)];
    const tools = { cc, main, units, checksMemory: canCheck(cc) && canCheck(main) };
    const buildLine = program.build ?? buildLineFor(program.main) ?? '';
    if (/\bcmake\b/.test(buildLine)) needTool(['cmake'], advice('cmake'));
    if (/\bc?make\b/.test(buildLine)) needTool(['make'], essentials);
    const helpers = ['make', 'cmake', 'c++', 'clang'].flatMap((name) => which(name) ?? []);
    return {
      version: `${stampOf([cc, main])} ${tools.checksMemory}`,
      checksMemory: tools.checksMemory,
      mounts: [...new Set([tools.cc, tools.main, ...helpers].flatMap(installation))],
      startupMs: 50,
      ownMiB: 0,
      reservedMiB: 64,
      prepare: (order, build) => (order.checked ? prepareChecked : prepare)(order, tools, build),
      declarationsIn,
      discover: (files, build) => discover(language, new Compiler(tools, build, files)),
    };
  };
}

export const findC = finder('c', 'C', ['cc', 'gcc', 'clang'], ['.c']);
export const findCpp = finder('cpp', 'C++', ['c++', 'g++', 'clang++'], ['.cpp', '.cc', '.cxx', '.c']);
