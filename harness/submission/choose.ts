/** Finds the program among the files that were handed in. */
import { posix } from 'node:path';
import { languageOf } from '../languages/index.js';
import type { ProgramSpec } from '../languages/language.js';
import type { FileEntry } from '../support/files.js';
import { decode, listOf } from '../support/text.js';
import { Ungradable } from './errors.js';

const { basename, extname } = posix;

/** A name without what browsers, editors and course sites add to it. */
export function plainName(path: string): string {
  return basename(path)
    .replace(/(\.\w+)(\.txt|\1)$/i, '$1')
    .replace(/( ?\(\d+\)|-\d+|-[\da-f-]{36}| (- )?copy( \d+)?| \d+)+(?=(\.\w+)?$)/i, '');
}

export const looseName = (path: string): string =>
  plainName(path)
    .toLowerCase()
    .replace(/[-_ ]/g, '')
    .replace(/^makefile\.txt$/, 'makefile');

export interface Choice {
  program: ProgramSpec;
  main: FileEntry;
  /** The other files that might have been meant. */
  passedOver: string[];
}

export function chooseMain(all: FileEntry[], programs: ProgramSpec[]): Choice {
  const files = all.filter(({ path }) => !path.includes('node_modules/'));
  const matching = (test: (file: FileEntry, program: ProgramSpec) => boolean): Omit<Choice, 'passedOver'>[] =>
    programs.flatMap((program) => files.filter((file) => test(file, program)).map((main) => ({ program, main })));
  const named = matching(({ path }, { main }) => looseName(path) === looseName(main));
  const candidates = named.length > 0 ? named : matching(couldStandFor);
  const [first] = candidates;
  if (!first) {
    const wanted = listOf(
      programs.map(({ main }) => main),
      'or',
    );
    const found =
      files.length > 0
        ? `What is there: ${files
            .slice(0, 5)
            .map(({ path }) => path)
            .join(', ')}${files.length > 5 ? ', …' : ''}.`
        : 'There are no files at all.';
    throw new Ungradable(`${wanted} was not found. ${found}`);
  }
  const depth = ({ path }: FileEntry): number => path.split('/').length;
  const top = Math.min(...files.map(depth));
  const exact = candidates.filter(
    ({ main, program }) => basename(main.path) === basename(program.main) && depth(main) === top,
  );
  const chosen = (exact.length === 1 && exact[0]) || first;
  const passedOver = candidates.filter(({ main }) => !main.data.equals(chosen.main.data)).map(({ main }) => main.path);
  if (passedOver.length > 0 && exact.length !== 1) {
    throw new Ungradable(
      `It is not clear which file to grade: ${listOf([chosen.main.path, ...passedOver.slice(0, 4)], 'or')}. Keep one, named ${chosen.program.main}.`,
    );
  }
  return { ...chosen, passedOver };
}

/** A source file under another name, which is not one of the program's other files. */
function couldStandFor({ path, data }: FileEntry, program: ProgramSpec): boolean {
  const { extensions, layout } = languageOf(program.language);
  const kinds = extensions.length > 0 ? extensions : [extname(program.main)].filter(Boolean);
  if (![program.main, plainName(path)].every((name) => kinds.includes(extname(name).toLowerCase()))) return false;
  return (
    !program.files.some((other) => looseName(other) === looseName(path)) && (layout?.isEntry(decode(data).text) ?? true)
  );
}
