/** Finds the helpers and data that test files need: whatever they name, beside them or above. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'pathe';
import type { FileEntry } from '../../core/model/file.js';
import type { Language } from '../../core/model/language.js';
import { readSourceFile } from '../../core/source/source.js';
import { isLitter } from '../../core/submission/litter.js';
import { readFolder } from '../files/disk.js';
import { parserFor } from '../syntax/parser.js';
import { cached } from '../system/cache.js';
import { buildId } from '../system/package.js';

export const isWithin = (folder: string, path: string): boolean => path === folder || path.startsWith(`${folder}/`);

/** A file, or all in a folder, with paths relative to `root`. */
export function filesAt(root: string, path: string): FileEntry[] {
  const whole = join(root, path);
  if (!statSync(whole).isDirectory()) return [{ path, data: readFileSync(whole) }];
  return readFolder(whole)
    .map((file) => ({ ...file, path: `${path}/${file.path}` }))
    .filter((file) => !isLitter(file.path));
}

interface Names {
  /** With no ending. */
  modules: string[];
  /** Each part of each text that may be a path. */
  texts: string[];
  /** The modules that a whole text may be, as `tests.fixtures` and `Data#small` are, as paths with no ending. */
  dotted: string[];
}

function namesIn(file: FileEntry, language: Language): Promise<Names> {
  return cached([buildId(), 'names', language.title, file.data], async () => {
    const { imports, literals, tokens } = await readSourceFile(file, language, parserFor);
    const linked = language.syntax?.linksByName ? tokens.filter(({ kind }) => kind === 'name') : [];
    const texts = literals.flatMap(({ value }) => (typeof value === 'string' ? value.split(/[/\\\n]/) : []));
    const dotted = literals.flatMap(({ value }) => /^[a-z_][\w.]{0,200}(?=#|$)/i.exec(String(value))?.[0] ?? []);
    return {
      dotted: [...new Set(dotted.map((name) => name.replaceAll('.', '/')))],
      modules: [...new Set([...imports.flatMap((path) => path.split('/')), ...linked.map(({ text }) => text)])],
      texts: [...new Set(texts.filter((text) => text.length < 256))],
    };
  });
}

const foldersAbove = (path: string): string[] => (path === '.' ? [] : [dirname(path), ...foldersAbove(dirname(path))]);

/** `first`, with all that they name, and all that this names in turn. `read` gives what may be had of a path. */
export async function withNamed(
  root: string,
  first: FileEntry[],
  language: Language,
  read: (path: string) => FileEntry[],
): Promise<FileEntry[]> {
  const found = new Map(first.map((file) => [file.path, file]));
  const isSource = (path: string): boolean => language.extensions.includes(extname(path));
  for (const file of found.values()) {
    if (!isSource(file.path) || file.path.includes('node_modules/')) continue;
    const { modules, texts, dotted } = await namesIn(file, language);
    const isNamed = (path: string): boolean =>
      Boolean(language.suites?.isSetting(path)) ||
      (basename(path) === language.suites?.packageFile && dirname(path) !== '.') ||
      [...modules, ...texts].includes(basename(path)) ||
      (isSource(path) && modules.includes(basename(path, extname(path))));
    const above = foldersAbove(file.path);
    const entriesOf = (folder: string): string[] =>
      existsSync(join(root, folder)) ? readdirSync(join(root, folder)).map((name) => join(folder, name)) : [];
    // A folder that holds the file is not taken whole, since other tests and their data lie in it.
    const named = above.flatMap(entriesOf).filter((path) => !above.includes(path) && isNamed(path));
    const loaded = above
      .flatMap((folder) => dotted.flatMap((name) => language.extensions.map((ending) => join(folder, name + ending))))
      .filter((path) => existsSync(join(root, path)));
    for (const other of [...named, ...loaded].sort().flatMap(read))
      if (!found.has(other.path)) found.set(other.path, other);
  }
  return [...found.values()];
}
