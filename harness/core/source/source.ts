/** A program's sources. Each file is parsed once, when something first asks about it, since loading a parser is slow. */
import { extname } from 'pathe';
import { languageOf, languages } from '../../languages/index.js';
import type { FileEntry } from '../model/file.js';
import type { Language } from '../model/language.js';
import type { Submission } from '../model/submission.js';
import type { Parser } from '../rules/syntax.js';
import { decode } from '../support/decode.js';
import { parseSourceFile, plainSourceFile, type SourceFile } from './source-file.js';

export type ParserFor = (grammar: string) => Promise<Parser>;

const parsed = new WeakMap<Uint8Array, { grammar: string; file: SourceFile }>();

export async function readSourceFile(
  { path, data }: FileEntry,
  { grammar, syntax }: Language,
  parserFor: ParserFor,
): Promise<SourceFile> {
  const text = (): string => decode(data).replace(/\r\n?/g, '\n');
  // In a compiled language, a main file that is no source is a recipe, such as a Makefile.
  const isSomeSource = Object.values(languages).some((other) => isSource(path.toLowerCase(), other));
  if (!grammar || !syntax || (syntax.linksByName && !isSomeSource)) return plainSourceFile(path, text());
  const parse = await parserFor(grammar);
  const known = parsed.get(data);
  const file = known?.grammar === grammar ? known.file : parseSourceFile(path, text(), syntax, parse);
  parsed.set(data, { grammar, file });
  return { ...file, path };
}

const isSource = (path: string, { extensions }: Language): boolean =>
  extensions.includes(extname(path)) && !path.includes('node_modules/');

/** The main file, and the student's other sources. */
export const sourcesOf = ({ program, files }: Submission): FileEntry[] =>
  files.filter(
    ({ path, provided }) => path === program.main || (!provided && isSource(path, languageOf(program.language))),
  );

export class Source {
  readonly language: Language;

  constructor(
    readonly submission: Submission,
    readonly starterFiles: FileEntry[],
    private readonly parserFor: ParserFor,
  ) {
    this.language = languageOf(submission.program.language);
  }

  /** The main file, and the student's other sources. */
  own(): Promise<SourceFile[]> {
    return this.read(sourcesOf(this.submission));
  }

  /** The course's sources that the program is built with. */
  provided(): Promise<SourceFile[]> {
    return this.read(this.submission.files.filter(({ path, provided }) => provided && isSource(path, this.language)));
  }

  /** What the starter has in the program's language. */
  starter(): Promise<SourceFile[]> {
    const ending = extname(this.submission.program.main);
    return this.read(this.starterFiles.filter(({ path }) => isSource(path, this.language) || extname(path) === ending));
  }

  private read(files: FileEntry[]): Promise<SourceFile[]> {
    return Promise.all(files.map((file) => readSourceFile(file, this.language, this.parserFor)));
  }
}
