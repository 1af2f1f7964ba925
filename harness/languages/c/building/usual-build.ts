/** The build of a submission that has none of its own. */
import { extname } from 'node:path';
import type { FileEntry } from '../../../core/model/file.js';
import type { Diagnostic, Fault } from '../../../core/model/recording.js';
import { readSourceFile } from '../../../core/source/source.js';
import { parserFor } from '../../../host/syntax/parser.js';
import { c, cpp } from '../facts.js';
import { type Compiler, debugOptions, fileIn, type Unit } from './compiler.js';
import { faultIn, undefinedIn, warningsIn } from './messages.js';
import { partsOf } from './parts.js';

export const programPath = 'program';

export interface Built {
  /** What a run begins with. */
  files: FileEntry[];
  /** The compiled program, if one is known. */
  program: FileEntry | undefined;
  warnings: Diagnostic[];
  /** Its object files, by their sources, where we made them. */
  objects?: Map<string, FileEntry>;
  /** Set when it was linked for calls although it lacks something, such as a main. */
  unlinked?: Fault;
  /** The files that do not compile, and that the program does without. */
  broken?: BrokenUnit[];
}

type BrokenUnit = Unit & { names: Set<string> };

/** Lets a program link that lacks a function, which then lies at address 0. */
export const lenientOptions = ['-no-pie', '-Wl,--unresolved-symbols=ignore-all'];
const mostUnits = 100;

export function unitsIn({ sources, tools }: Compiler): FileEntry[] {
  const units = sources.filter(({ path }) => tools.units.includes(extname(path)) && !path.includes('CMakeFiles/'));
  const rank = ({ path, provided }: FileEntry): number => (provided ? 0 : path.split('/').length * 1000 + path.length);
  return units.sort((a, b) => rank(a) - rank(b)).slice(0, mostUnits);
}

/** Of the files that do not compile, the one that was meant to define one of these names. */
export function culpritOf(broken: BrokenUnit[], names: string[]): Unit | undefined {
  return broken.find((unit) => names.some((name) => unit.names.has(name.replace(/.*[. ]/, ''))));
}

async function withNames(unit: Unit): Promise<BrokenUnit> {
  const { tokens } = await readSourceFile(unit.source, unit.source.path.endsWith('.c') ? c : cpp, parserFor);
  return { ...unit, names: new Set(tokens.map(({ text }) => text)) };
}

export async function usualBuild(compiler: Compiler, main: string, hasCalls: boolean): Promise<Built | Fault> {
  const { sources } = compiler;
  const source = sources.find(({ path }) => path === main) as FileEntry;
  const otherSources = unitsIn(compiler).filter((other) => other !== source);
  const options = debugOptions(hasCalls);
  const isHeader = !compiler.tools.units.includes(extname(main));
  const language = isHeader ? ['-x', compiler.tools.units.length > 1 ? 'c++' : 'c'] : [];
  const alone = otherSources.length === 0 ? programPath : undefined;
  const first = await compiler.compile(source, [...options, ...language], alone);
  if (!first.object) return faultIn(first.output, sources);
  const units: Unit[] = [first];
  for (const other of otherSources) units.push(await compiler.compile(other, options));

  const broken = await Promise.all(units.filter(({ object }) => !object).map(withNames));
  const { needed, spare } = partsOf(
    first.object,
    units.slice(1).flatMap(({ object }) => object ?? []),
  );
  const done = (program: FileEntry, parts: FileEntry[]): Built => {
    const used = units.filter(({ object }) => object && parts.includes(object));
    return {
      files: [...sources.filter(({ path }) => path !== programPath), program],
      program,
      warnings: warningsIn(used.map(({ output }) => output).join('\n'), sources),
      objects: new Map(used.map(({ source: { path }, object }) => [path, object as FileEntry])),
      broken,
    };
  };
  if (first.program) return done(first.program, needed);

  let output = '';
  for (const parts of spare.length > 0 ? [[...needed, ...spare], needed] : [needed]) {
    const outcome = await compiler.link(programPath, parts);
    const program = outcome.status === 0 && fileIn(outcome, programPath);
    if (program) return done(program, parts);
    output = outcome.output;
  }
  const unlinked = faultIn(culpritOf(broken, undefinedIn(output))?.output ?? output, sources);
  const lenient = hasCalls ? await compiler.link(programPath, [...needed, ...spare], lenientOptions) : undefined;
  const program = lenient?.status === 0 && fileIn(lenient, programPath);
  return program ? { ...done(program, [...needed, ...spare]), unlinked } : unlinked;
}
