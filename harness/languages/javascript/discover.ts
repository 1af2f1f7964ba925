import { extname } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import type { Language, ProgramSpec } from '../../core/model/language.js';
import { readSources } from './source/project.js';
import { isSource } from './source/resolve.js';

const testTools = ['node:test', 'vitest', '@jest/globals'];

/** What package.json names; or else each source that no other imports, tests and settings aside. */
export async function discover(files: FileEntry[], id: string, language: Language): Promise<ProgramSpec[]> {
  const paths = files.map(({ path }) => path).filter(isSource);
  const sources = [...(await readSources(paths, files)).values()];
  const isTest = ({ imports }: (typeof sources)[number]): boolean =>
    imports.some(({ specifier }) => testTools.includes(specifier));
  const own = sources.filter(
    (source) => !isTest(source) && !/(^|\/)\.|\.(config|test|spec)\.\w+$/.test(source.file.path),
  );
  const imported = new Set(own.flatMap(({ imports }) => imports.map(({ target }) => target?.path)));
  const candidates = own.map(({ file }) => file.path);
  const isOurs = (path: string): boolean => language.extensions.includes(extname(path));
  const choices = [language.entriesOf?.(files) ?? [], candidates.filter((path) => !imported.has(path)), candidates];
  const mains = choices.map((choice) => choice.filter(isOurs)).find(({ length }) => length > 0) ?? [];
  return mains.map((main) => ({ language: id, main, files: [] }));
}
