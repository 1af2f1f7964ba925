/** Compiles, once for a submission, the code that runs its calls and sets its variables. */
import { readFileSync } from 'node:fs';
import { type FileEntry, textFile } from '../../../core/model/file.js';
import type { Job } from '../../../core/model/job.js';
import type { BuildOrder } from '../../../core/model/platform.js';
import type { Fault } from '../../../core/model/recording.js';
import { asset, packageFile } from '../../../host/system/package.js';
import { type Compiler, debugOptions, fileIn } from '../building/compiler.js';
import { includeOptions } from '../building/headers.js';
import { faultIn, undefinedIn } from '../building/messages.js';
import { type Built, culpritOf, lenientOptions } from '../building/usual-build.js';
import { type DebugInfo, readDebugInfo } from '../debug/debug-info.js';
import { cDialect } from './c-dialect.js';
import { cppDialect } from './cpp-dialect.js';
import { because, Callees } from './refusals.js';
import { shapeOf, shapesOf } from './shapes.js';
import { shapeFunction } from './statements.js';

export const hookPath = '.stepgrade/hook.so';
const [sourcePath, objectPath, programPath] = ['.stepgrade/driver.cpp', '.stepgrade/driver.o', '.stepgrade/driven'];

export const needsDriver = ({ call, variables }: Job): boolean =>
  call !== undefined || Object.keys(variables).length > 0;

export interface Driver {
  /** Tells the hook which of the compiled functions runs a job. */
  forHook(job: Job): object;
  /** For C: the driver is a library for the program as it was built. */
  library: FileEntry | undefined;
  /** For C++: the program, built again with the driver in it. */
  program?: FileEntry;
  unlinked?: Fault;
  refusal(shape: number, statement: number): Fault | undefined;
}

interface Setting {
  order: BuildOrder;
  jobs: Job[];
  compiler: Compiler;
  built: Built;
  hook: FileEntry;
}

/** The first error in a piece of the driver, with the piece's own line that led to it. */
type Errors = Map<number, { line: number; output: string }>;

const headers = (): FileEntry[] => [
  textFile('.stepgrade/calls.h', readFileSync(packageFile('harness', 'languages', 'c', 'hook', 'calls.h'), 'utf8')),
  ...['values.hpp', 'calls.hpp', 'objects.hpp'].map((name) =>
    textFile(`.stepgrade/${name}`, asset('languages/c', `calls/${name}`)),
  ),
];

/** Compiles the pieces, and again without each that has an error, so that it costs only its own cases. */
async function compilePieces(
  compile: (source: FileEntry) => ReturnType<Compiler['run']>,
  head: string,
  pieces: string[],
  tail: (errors: Errors) => string,
): Promise<{ errors: Errors; object: FileEntry | undefined; output: string }> {
  const errors: Errors = new Map();
  for (;;) {
    const kept = pieces.flatMap((piece, index) => (errors.has(index) ? [] : [`#line 1 "piece-${index}"`, piece]));
    const outcome = await compile(textFile(sourcePath, [head, ...kept, '#line 1 "tail"', tail(errors), ''].join('\n')));
    const { status, output } = outcome;
    const before = errors.size;
    const mentions = output.matchAll(
      /^piece-(\d+):(\d+):\d+: +(?:error|required from|note: (?:in expansion|in instantiation))/gm,
    );
    for (const { 1: piece, 2: line, index } of status === 0 ? [] : mentions)
      if (!errors.has(Number(piece))) errors.set(Number(piece), { line: Number(line), output: output.slice(index) });
    if (errors.size === before)
      return { errors, output, object: status === 0 ? fileIn(outcome, objectPath) : undefined };
  }
}

/** A build of the student's own may have chosen a standard. */
const standardOf = (debug: DebugInfo, unit: string): string[] => debug.units.get(unit)?.match(/-std=[\w+]+/g) ?? [];

/** Links the driver, which holds the main unit, with the program's other units. */
async function linkDriven({ compiler, built, hook }: Setting, debug: DebugInfo, unit: string, driver: FileEntry) {
  const objects = [driver, hook];
  for (const source of compiler.sources.filter(({ path }) => path !== unit && debug.units.has(path))) {
    const options = [...debugOptions(false), ...standardOf(debug, source.path)];
    const object = built.objects?.get(source.path) ?? (await compiler.compile(source, options)).object;
    if (object) objects.push(object);
  }
  const strict = await compiler.link(programPath, objects, built.unlinked ? ['-Wl,--defsym=main=0'] : []);
  const outcome = strict.status === 0 ? strict : await compiler.link(programPath, objects, lenientOptions);
  return { program: outcome.status === 0 ? fileIn(outcome, programPath) : undefined, output: strict.output };
}

export async function buildDriver(setting: Setting): Promise<Driver> {
  const { order, jobs, compiler, built, hook } = setting;
  const { sources } = compiler;
  const paths = new Set(sources.map(({ path }) => path));
  const debug = readDebugInfo(built.program?.data ?? new Uint8Array(), paths);
  const { main } = order.program;
  const starter = debug.declared.find(({ name }) => name === 'main')?.unit;
  const unit = built.objects || debug.units.has(main) ? main : (starter ?? main);
  const isCpp = order.program.language === 'cpp';
  const dialect = isCpp ? cppDialect(debug.declared, unit) : cDialect(debug.declared);

  const shapes = shapesOf(jobs);
  const functions = shapes.map((shape, index) => shapeFunction(`sg_shape${index}`, shape, dialect));
  const types = dialect.pieces();
  const head = isCpp ? `#include "../${unit}"\n#include "objects.hpp"` : '#include "calls.hpp"';
  const tail = (errors: Errors): string => {
    const entries = shapes.map((_, index) => (errors.has(types.length + index) ? 'nullptr' : `sg_shape${index}`));
    return `static void (*const sg_entries[])() = {${entries.join(', ')}};\nstatic int sg_is_registered = (sg_register(sg_entries), 1);`;
  };
  const options = isCpp
    ? [
        '-c',
        '-fno-access-control',
        ...debugOptions(false),
        ...compiler.memoryOptions,
        ...standardOf(debug, unit),
        ...includeOptions(sources),
      ]
    : [
        '-x',
        'c++',
        '-std=gnu++17',
        '-shared',
        '-fPIC',
        '-nostdlib',
        '-fno-exceptions',
        '-fno-rtti',
        '-fno-threadsafe-statics',
      ];
  const argv = [compiler.tools.main, '-w', ...options, sourcePath, '-o', objectPath];
  const compile = (source: FileEntry): ReturnType<Compiler['run']> => compiler.run(argv, [...headers(), hook, source]);
  const { errors, object, output } = await compilePieces(compile, head, [...types, ...functions], tail);
  const linked = isCpp && object ? await linkDriven(setting, debug, unit, object) : undefined;
  const library = isCpp ? undefined : object;

  const late = linked?.program ? readDebugInfo(linked.program.data, paths).declared : [];
  const callees = new Callees(dialect, late, undefinedIn(linked?.output ?? ''));
  const blame = (fault: Fault): Fault => {
    const culprit = fault.kind === 'missing' && culpritOf(built.broken ?? [], [fault.name]);
    return culprit ? faultIn(culprit.output, sources) : fault;
  };
  const faults = shapes.map((shape, index): Fault | undefined => {
    const { call = [] } = shape;
    if (!library && !linked?.program) return faultIn(linked?.output ?? output, sources);
    const error = errors.get(types.length + index);
    const statement = error && call[error.line - 2];
    // An error in the student's own lines is one in the body of a template.
    const own = error && faultIn(error.output, sources);
    if (own?.kind === 'build' && own.errors[0]?.at && !/declared|not a member/.test(own.errors[0].message)) return own;
    if (error) return callees.forbidsVariables(shape) ?? (statement ? callees.explain(statement, call) : own);
    return callees.forbidsVariables(shape) ?? call.map((item) => callees.forbids(item, call)).find(Boolean);
  });

  const told = shapes.map(({ call = [] }, index) => ({
    index,
    definitions: call.map((statement) => callees.definitionOf(statement, call) ?? null),
    refused: faults[index] && true,
  }));
  return {
    forHook: (job) => ({ shape: told[shapeOf(job, shapes) ?? -1] }),
    library,
    program: linked?.program,
    unlinked: linked?.output ? faultIn(linked.output, sources) : undefined,
    refusal(index, position) {
      const { call = [], variables } = shapes[index] ?? {};
      const statement = call[position];
      const fault = faults[index] ?? (statement && callees.explain(statement, call));
      return fault
        ? blame(fault)
        : variables && because(`${variables.join(' or ')} has another type than this case needs`);
    },
  };
}
