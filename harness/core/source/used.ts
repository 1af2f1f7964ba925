/** Which files are part of a program, and not a scratch file or a test that lies beside it. */
import { extname } from 'pathe';
import type { Language } from '../model/language.js';
import type { Source } from './source.js';
import type { SourceFile } from './source-file.js';

/** `called` are names from a case's call, such as `shop.cost`, which may lead into files that nothing imports. */
export async function usedFiles(source: Source, called: string[] = []): Promise<SourceFile[]> {
  const { program } = source.submission;
  const own = await source.own();
  const modules = called.flatMap((name) => name.toLowerCase().split('.').slice(0, -1));
  const named = own.map(({ path }) => path).filter((path) => modules.includes(moduleOf(path)));
  const used = program.build ? own : reachedFrom([program.main, ...program.files, ...named], own, source.language);
  return used.filter(({ path }) => extname(path) !== '');
}

/** The name by which a file is imported. One that stands for its folder goes by the folder's. */
const moduleOf = (path: string): string =>
  path
    .replace(/\.\w+$/, '')
    .replace(/(?<=\w)\/(__init__|index)$/, '')
    .replace(/.*[/\\]/, '')
    .toLowerCase();

/** A method is reached through its class. */
const linkedNames = ({ definitions }: SourceFile): string[] =>
  definitions.filter(({ kind, node }) => kind === 'class' || node.depth <= 1).map(({ name }) => name);

/** `roots`, and each file that one of them imports, or that defines what one of them lacks. */
export function reachedFrom(roots: string[], files: SourceFile[], { syntax }: Language): SourceFile[] {
  const used = new Set(files.filter(({ path }) => roots.includes(path)));
  const defined = new Set([...used].flatMap(linkedNames));
  for (const { imports, tokens } of used) {
    const modules = new Set(imports.map(moduleOf));
    const names = new Set(syntax?.linksByName ? tokens.flatMap(({ kind, text }) => (kind === 'name' ? text : [])) : []);
    for (const file of files) {
      // A stray copy defines the same names as the file that is used.
      const isNeeded = linkedNames(file).some((name) => names.has(name) && !defined.has(name));
      if (!isNeeded && !modules.has(moduleOf(file.path))) continue;
      used.add(file);
      for (const name of linkedNames(file)) defined.add(name);
    }
  }
  return [...used];
}
