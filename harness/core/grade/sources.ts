import { extname } from 'pathe';
import { languageOf } from '../../languages/index.js';
import { linesIn } from '../diagnose/locate.js';
import { type FileEntry, overlay, textOf } from '../model/file.js';
import type { Language } from '../model/language.js';
import type { Location } from '../model/location.js';
import type { Submission } from '../model/submission.js';
import { decode } from '../support/decode.js';

export function sourcesOf({ program, files }: Submission): FileEntry[] {
  const { extensions } = languageOf(program.language);
  return files.filter(
    ({ path, provided }) =>
      path === program.main || (!provided && extensions.includes(extname(path)) && !path.includes('node_modules/')),
  );
}

/** The sources that are part of the program, and not a scratch file or a test that lies beside it. */
export function usedSources(submission: Submission): FileEntry[] {
  const { program } = submission;
  const sources = sourcesOf(submission);
  const used = program.build
    ? sources
    : reachedFrom([program.main, ...program.files], sources, languageOf(program.language).layout !== undefined);
  return used.filter(({ path }) => extname(path) !== '');
}

function codeIn({ data }: FileEntry, { indentationCounts }: Language): string {
  return decode(data)
    .text.split(/\r\n?|\n/)
    .filter((line) => !/^\s*(\/\/|#(?!\s*(include|define|if|else|endif))|$)/.test(line))
    .map((line) => line.trimEnd())
    .map((line) => (indentationCounts ? `${line}\n` : line.trimStart()))
    .join('');
}

/** Whether there is no work in it at all. Comments, such as the student's name, are not work. */
export function lackOfWork(submission: Submission, starter: FileEntry[]): 'empty' | 'starter' | undefined {
  const codeOf = (file: FileEntry): string => codeIn(file, languageOf(submission.program.language));
  const code = sourcesOf(submission).map(codeOf).filter(Boolean);
  if (code.length === 0) return 'empty';
  const given = new Set(starter.map(codeOf));
  return code.every((text) => given.has(text)) ? 'starter' : undefined;
}

/** A stray copy declares the same classes as the file that is used. */
const declares = (files: FileEntry[], name: string): boolean =>
  files.some(({ data }) => new RegExp(`\\b(class|interface|enum|record)\\s+${name}\\b`).test(textOf(data)));

/** `roots`, and each source whose name, or a class of which, one of them mentions. A scratch file or a test beside them is left out. */
export function reachedFrom(roots: string[], sources: FileEntry[], byClass = false): FileEntry[] {
  const used = sources.filter(({ path }) => roots.includes(path));
  const namesOf = ({ path, data }: FileEntry): string[] => [
    path.replace(/.*\/|\.\w+$/g, ''),
    ...(byClass
      ? (textOf(data).match(/(?<=\b(?:class|interface|enum|record)\s+)\p{Lu}\w*/gu) ?? []).filter(
          (name) => !declares(used, name),
        )
      : []),
  ];
  for (const { data } of used) {
    const words = new Set(textOf(data).match(/[\p{L}\d_-]+/gu));
    used.push(...sources.filter((file) => !used.includes(file) && namesOf(file).some((name) => words.has(name))));
  }
  return used;
}

/** The submission with the course's files, which win over a student's copies. */
export function withProvided(submission: Submission, provided: FileEntry[]): Submission {
  const removed = Object.fromEntries(provided.map(({ path }) => [path, null]));
  return provided.length > 0
    ? { ...submission, files: [...overlay(submission.files, removed), ...provided] }
    : submission;
}

/** The lines of the function that is defined here, as far as they are indented under its first. */
function linesOf({ file, line }: Location, files: FileEntry[]): string[] {
  const [head = '', ...rest] = textOf(files.find(({ path }) => path === file)?.data)
    .split('\n')
    .slice(line - 1);
  const depthOf = (text: string): number => text.search(/\S/);
  const end = rest.findIndex((text) => /^\s*[\w@}]/.test(text) && depthOf(text) <= depthOf(head));
  return [head, ...rest.slice(0, end < 0 ? undefined : end)];
}

/** Whether the function that is defined here has only lines of the starter's, or of a provided file. */
export function isGiven(definition: Location, files: FileEntry[], starter: FileEntry[]): boolean {
  const given = linesIn(starter);
  return (
    files.some(({ path, provided }) => provided && path === definition.file) ||
    linesOf(definition, files).every((text) => !text.trim() || given.has(text.trim()))
  );
}

/** Whether it has nothing but comments and statements that do nothing. */
export function hasEmptyBody(definition: Location, files: FileEntry[], { emptyStatement }: Language): boolean {
  const [, body] = /^[^()]*\([^()]*\)[^\n:{]*[:{](.*)/s.exec(linesOf(definition, files).join('\n')) ?? [];
  const code = body?.replace(/("""|''').*?\1|\/\*.*?\*\/|(\/\/|#)[^\n]*/gs, '').split(/[\s{};]+/);
  return code?.every((word) => ['', '...', emptyStatement].includes(word)) ?? false;
}
