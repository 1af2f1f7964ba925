/** Reads a program's sources, from some of them through all that they import. */
import { type FileEntry, textOf } from '../../../core/model/file.js';
import type { BuildOrder } from '../../../core/model/platform.js';
import { type Import, importsOf, type ModuleKind, type Parsed, parseAs, type Unparsed } from './parse.js';
import { declaredKind, isSource, isTypeScript, type Resolved, resolveImport } from './resolve.js';

export interface Source {
  file: FileEntry;
  /** Of its JavaScript: for TypeScript, what is left without the types. */
  parsed: Parsed | Unparsed;
  declared: ModuleKind | undefined;
  imports: (Import & { target: Resolved | undefined })[];
}

async function parseFile({ path, data }: FileEntry, declared: ModuleKind | undefined): Promise<Parsed | Unparsed> {
  if (!isTypeScript(path)) return parseAs(textOf(data), declared ? [declared] : ['script', 'module']);
  const code = (await import('./typescript.js')).withoutTypes(textOf(data));
  // TypeScript may be written with `import` whatever it is to become.
  return typeof code === 'string' ? parseAs(code, ['script', 'module']) : { kind: 'module', ...code };
}

/** The files to begin reading from: the program's, and those that a call names as in `shapes.area(2)` or that `code` imports. */
export function rootsOf({ program, jobs }: BuildOrder, files: FileEntry[]): string[] {
  const callees = jobs.flatMap(({ call = [] }) =>
    call.map((statement) => ('callee' in statement ? statement.callee : '')),
  );
  const codes = jobs.flatMap(({ call = [] }) =>
    call.flatMap((statement) => ('code' in statement && statement.code) || []),
  );
  const imported = codes.flatMap((code) => [...code.matchAll(/['"]\.\/([\w-]+)/g)].map(([, stem]) => stem));
  const stems = [
    ...callees.filter((callee) => callee.includes('.')).map((callee) => callee.replace(/\..*/, '')),
    ...imported,
  ];
  const named = files.map(({ path }) => path).filter((path) => stems.includes(path.replace(/.*\/|\.\w+$/g, '')));
  return [program.main, ...[...program.files, ...named].filter(isSource)];
}

export async function readSources(roots: string[], all: FileEntry[]): Promise<Map<string, Source>> {
  const files = new Map(all.map((file) => [file.path, file]));
  const paths = [...files.keys()].filter((path) => !path.includes('node_modules/'));
  const sources = new Map<string, Source>();
  const wanted = new Set(roots);
  for (const path of wanted) {
    const file = files.get(path);
    if (!file) continue;
    const declared = declaredKind(path, files);
    const parsed = await parseFile(file, declared);
    const imports = ('tree' in parsed ? importsOf(parsed) : []).map((item) => ({
      ...item,
      target: resolveImport(path, item.specifier, item.isStatic && !isTypeScript(path), paths),
    }));
    sources.set(path, { file, parsed, declared, imports });
    for (const { target } of imports) if (target && isSource(target.path)) wanted.add(target.path);
  }
  return sources;
}

/** The sources that are sure to be loaded with `main`. */
export function loadedWith(main: string, sources: Map<string, Source>): Source[] {
  const loaded = new Set([sources.get(main)]);
  for (const source of loaded) {
    for (const { target, isStatic } of source?.imports ?? [])
      if (target && (isStatic || isTypeScript(target.path))) loaded.add(sources.get(target.path));
  }
  return [...loaded].filter((source) => source !== undefined);
}
