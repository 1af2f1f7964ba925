/** Which of a program's files an import means, and how Node reads each. */
import { dirname, join } from 'pathe';
import { type FileEntry, textOf } from '../../../core/model/file.js';
import type { ModuleKind } from './parse.js';

export const isTypeScript = (path: string): boolean => /(?<!\.d)\.[cm]?ts$/.test(path);
export const isSource = (path: string): boolean =>
  !path.includes('node_modules/') && (/\.[cm]?js$/.test(path) || isTypeScript(path));

/** What a package.json says. One that is not JSON says nothing here, and Node reports it. */
export function manifestOf(file: FileEntry | undefined): Record<string, unknown> {
  try {
    return Object(JSON.parse(textOf(file?.data).trim()));
  } catch {
    return {};
  }
}

/** The kind that a file's ending or the nearest package.json gives it. With none, Node goes by what the file holds. */
export function declaredKind(path: string, files: Map<string, FileEntry>): ModuleKind | undefined {
  if (/\.[cm][jt]s$/.test(path)) return path.at(-3) === 'm' ? 'module' : 'script';
  let folder = dirname(path);
  while (folder !== '.' && !files.has(join(folder, 'package.json'))) folder = dirname(folder);
  const { type } = manifestOf(files.get(join(folder, 'package.json')));
  return type === 'module' ? 'module' : type === 'commonjs' ? 'script' : undefined;
}

export interface Resolved {
  path: string;
  /** Only a file system that is like Windows's would find it. */
  isLoose: boolean;
}

/** `isExact` is for an `import` in JavaScript, which must give the whole name. */
export function resolveImport(
  from: string,
  specifier: string,
  isExact: boolean,
  paths: string[],
): Resolved | undefined {
  if (!/^\.\.?([/\\]|$)/.test(specifier)) return undefined;
  const named = join(dirname(from), specifier).replace(/\/$/, '');
  const endings = isTypeScript(from) ? ['.ts', '.js', '.json'] : ['.js', '.json'];
  const candidates = [
    ...(isTypeScript(from) ? [named.replace(/\.([cm]?)js$/, '.$1ts')] : []),
    named,
    ...(isExact
      ? []
      : [...endings.map((ending) => named + ending), ...endings.map((ending) => join(named, `index${ending}`))]),
  ];
  const exact = candidates.find((candidate) => paths.includes(candidate));
  const path =
    exact ?? paths.find((other) => candidates.some((candidate) => candidate.toLowerCase() === other.toLowerCase()));
  return path === undefined ? undefined : { path, isLoose: !exact || specifier.includes('\\') };
}
