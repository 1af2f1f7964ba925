/** Which files are programs, and in which language. */
import { basename, extname } from 'pathe';
import type { FileEntry } from '../../../core/model/file.js';
import type { ProgramSpec } from '../../../core/model/language.js';
import { readSourceFile } from '../../../core/source/source.js';
import type { SourceFile } from '../../../core/source/source-file.js';
import { parserFor } from '../../../host/syntax/parser.js';
import { languageOf } from '../../../languages/index.js';

/** The main file in each language, where the tests name none. A student's may have any name. */
const usualMains: Record<string, string> = {
  python: 'main.py',
  java: 'Main.java',
  c: 'main.c',
  cpp: 'main.cpp',
  javascript: 'main.js',
  typescript: 'main.ts',
};

export const languageOfPath = (path: string): string | undefined =>
  Object.keys(usualMains).find((id) => languageOf(id).extensions.includes(extname(path).toLowerCase()));

export const sourcesIn = (files: FileEntry[]): FileEntry[] => files.filter(({ path }) => languageOfPath(path));

export const parsed = (file: FileEntry): Promise<SourceFile> =>
  readSourceFile(file, languageOf(languageOfPath(file.path) ?? 'command'), parserFor);

/** For tests that take a program in any language. */
export function inAnyLanguage(first?: ProgramSpec): ProgramSpec[] {
  const all = Object.entries(usualMains).map(([language, main]) => ({ language, main, files: [] }));
  return first ? [first, ...all.filter(({ language }) => language !== first.language)] : all;
}

/** The program that these sources make up. The first is its main file. */
export function programOf(paths: string[]): ProgramSpec {
  const language = languageOfPath(paths[0] ?? '') ?? 'command';
  const [main = '', ...files] = languageOf(language).layout ? paths.map((path) => basename(path)) : paths;
  return { language, main, files };
}

/** Names the programs where there are several, and gives each step the name of its own. */
export function withNames<Step extends object>(
  graded: { program: ProgramSpec; step: Step }[],
): { programs: ProgramSpec[]; steps: (Step & { program?: string | undefined })[] } {
  const distinct = new Map(graded.map(({ program }) => [JSON.stringify(program), program]));
  if (distinct.size <= 1) return { programs: [...distinct.values()], steps: graded.map(({ step }) => step) };
  const names = unique(
    [...distinct.values()].map(({ main }) => idOf(basename(main, extname(main))) || 'program'),
    '-',
  );
  const keys = [...distinct.keys()];
  return {
    programs: [...distinct.values()].map((program, index) => ({ name: names[index] as string, ...program })),
    steps: graded.map(({ program, step }) => ({ ...step, program: names[keys.indexOf(JSON.stringify(program))] })),
  };
}

/** Text as a part of a file's name, or as an id in a spec. */
export const idOf = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join('-').slice(0, 40).replace(/-$/, '');

/** A name that comes again gets a number. */
export function unique(names: string[], joint: string): string[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return names.map((name) => {
    let free = name;
    while (taken.has(free)) {
      counts.set(name, (counts.get(name) ?? 1) + 1);
      free = `${name}${joint}${counts.get(name)}`;
    }
    taken.add(free);
    return free;
  });
}
