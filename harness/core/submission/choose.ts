/** Finds the program among the files that were handed in. */
import { basename, extname } from 'pathe';
import { languageOf } from '../../languages/index.js';
import { type FileEntry, sameBytes } from '../model/file.js';
import type { ProgramSpec } from '../model/language.js';
import { type ParserFor, readSourceFile } from '../source/source.js';
import { reachedFrom } from '../source/used.js';
import { listOf } from '../support/text.js';
import { NotFound, Ungradable } from './errors.js';

/** A name without what browsers, editors and course sites add to it. */
export function plainName(path: string): string {
  return basename(path)
    .replace(/(\.\w+)(?: ?\(\d+\)|-\d+|-[\da-f-]{36})*(\.txt|\1)$/i, '$1')
    .replace(/( ?\(\d+\)|-\d+|-[\da-f-]{36}| (- )?copy( \d+)?| \d+)+(?=(\.\w+)?$)/i, '');
}

export const looseName = (path: string): string =>
  plainName(path)
    .toLowerCase()
    .replace(/[-_ ]/g, '')
    .replace(/^makefile\.txt$/, 'makefile');

export const largestSource = 2 ** 20;
/** Weighing a file reads all the others. */
const mostWeighed = 30;

export interface Choice {
  program: ProgramSpec;
  main: FileEntry;
  /** The other files that might have been meant. */
  passedOver: string[];
  /** The other files that may yet turn out to be the main one. */
  alternatives: string[];
}

type Candidate = Pick<Choice, 'program' | 'main'>;

export function chooseMain(all: FileEntry[], programs: ProgramSpec[]): Choice {
  const files = all.filter(({ path }) => !path.includes('node_modules/'));
  const matching = (test: (file: FileEntry, program: ProgramSpec) => boolean): Candidate[] =>
    programs.flatMap((program) => files.filter((file) => test(file, program)).map((main) => ({ program, main })));
  const named = matching(({ path }, { main }) => looseName(path) === looseName(main));
  const atPath = named.filter(
    ({ main, program }) => program.main.includes('/') && `/${main.path}`.endsWith(`/${program.main}`),
  );
  const declared = (): typeof named =>
    matching(({ path }, { language }) => languageOf(language).entriesOf?.(files).includes(path) ?? false);
  // Among several programs, a file of another name is more likely one of the others.
  const guessed = (): typeof named =>
    programs[0]?.name ? [] : ([declared(), matching(couldStandFor)].find(({ length }) => length > 0) ?? []);
  const candidates = withoutTests([atPath, named].find(({ length }) => length > 0) ?? guessed());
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
    throw new NotFound(`${wanted} was not found. ${found}`);
  }
  const isOfOneProgram = candidates.every(({ program }) => program === first.program);
  if (named.length === 0 && isOfOneProgram && languageOf(first.program.language).layout)
    return undecided(
      first,
      candidates.map(({ main }) => main),
    );
  const depth = ({ path }: FileEntry): number => path.split('/').length;
  const top = Math.min(...files.map(depth));
  const exact = candidates.filter(
    ({ main, program }) => basename(main.path) === basename(program.main) && depth(main) === top,
  );
  const clear = [exact, candidates.filter(isInSourceFolder)].find(({ length }) => length === 1)?.[0];
  const chosen = clear ?? first;
  const passedOver = candidates
    .filter(({ main }) => !sameBytes(main.data, chosen.main.data))
    .map(({ main }) => main.path);
  if (passedOver.length > 0 && !clear) {
    throw new Ungradable(
      `It is not clear which file to grade: ${listOf([chosen.main.path, ...passedOver.slice(0, 4)], 'or')}. Keep one, named ${chosen.program.main}.`,
    );
  }
  return { ...chosen, passedOver, alternatives: [] };
}

function isInSourceFolder({ main, program }: Candidate): boolean {
  const { layout } = languageOf(program.language);
  return layout !== undefined && `/${main.path}`.includes(`/${layout.sourceFolder}/`);
}

function withoutTests(candidates: Candidate[]): Candidate[] {
  const others = candidates.filter(({ main, program }) => !languageOf(program.language).layout?.isTest(main.path));
  return others.length > 0 ? others : candidates;
}

function undecided({ program, main }: Candidate, sources: FileEntry[]): Choice {
  const others = sources.filter(({ data }) => !sameBytes(data, main.data));
  return { program, main, passedOver: [], alternatives: others.map(({ path }) => path) };
}

/** Only the toolchain knows which file starts the program. Until then it is the one that uses most of the others. */
export async function likeliest(choice: Choice, all: FileEntry[], parserFor: ParserFor): Promise<Choice> {
  const { program, main, alternatives } = choice;
  if (alternatives.length === 0) return choice;
  const language = languageOf(program.language);
  const sources = all.filter((file) => file === main || alternatives.includes(file.path));
  const weighed = sources.slice(0, mostWeighed).filter(({ data }) => data.length <= largestSource);
  const files = await Promise.all(weighed.map((file) => readSourceFile(file, language, parserFor)));
  const reach = weighed.map(({ path }) => reachedFrom([path], files, language).length);
  return undecided({ program, main: weighed[reach.indexOf(Math.max(...reach))] ?? main }, sources);
}

/** A source file under another name, which is not one of the program's other files. */
function couldStandFor({ path }: FileEntry, program: ProgramSpec): boolean {
  const { extensions } = languageOf(program.language);
  const kinds = extensions.length > 0 ? extensions : [extname(program.main)].filter(Boolean);
  if (![program.main, plainName(path)].every((name) => kinds.includes(extname(name).toLowerCase()))) return false;
  return !program.files.some((other) => looseName(other) === looseName(path));
}
