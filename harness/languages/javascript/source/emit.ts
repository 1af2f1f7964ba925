/** Writes the files that Node runs. */
import { recursive, simple } from 'acorn-walk';
import { dirname, relative } from 'pathe';
import { type FileEntry, textFile } from '../../../core/model/file.js';
import type { Note } from '../../../core/model/recording.js';
import { Edits } from './edits.js';
import { instrument } from './instrument.js';
import { lineOf, type ModuleKind, type Parsed, parseAs } from './parse.js';
import type { Source } from './project.js';
import { isTypeScript } from './resolve.js';

export interface Emitted {
  files: FileEntry[];
  notes: Note[];
  /** The file that Node runs in place of the main one. */
  entry: { path: string; isModule: boolean };
}

/** Whether it has what only an ES module can: `import.meta`, or `await` outside any function. */
function needsModule({ tree }: Parsed): boolean {
  let needs = false;
  const note = (found: boolean): void => {
    needs ||= found;
  };
  simple(tree, { MetaProperty: ({ meta }) => note(meta.name === 'import') });
  recursive(tree, undefined, {
    Function: () => {},
    AwaitExpression: () => note(true),
    ForOfStatement: (node, state, walk) => (node.await ? note(true) : walk(node.body, state)),
  });
  return needs;
}

/** What is put into the sources: nothing, the hook's probes, or those and the tracer's, perhaps not in the course's files. */
export type Probes = 'none' | 'usual' | 'tracing' | 'tracing-own';

export interface Way {
  /** The framework that loads the files in place of Node. They then keep their names. */
  loader?: string;
  /** Packages that are imported in place of others. */
  renamed?: Map<string, string>;
}

export async function emit(
  main: string,
  sources: Map<string, Source>,
  probes: Probes,
  { loader, renamed }: Way = {},
): Promise<Emitted> {
  // TypeScript becomes CommonJS unless something says otherwise, since there `import` and `require` can be mixed.
  const asModules = [...sources.values()].some(
    ({ file, parsed }) =>
      isTypeScript(file.path) && 'tree' in parsed && parsed.kind === 'module' && needsModule(parsed),
  );
  const kindOf = ({ file, parsed, declared }: Source): ModuleKind =>
    isTypeScript(file.path) && (declared === 'module' || !asModules) ? (declared ?? 'script') : parsed.kind;
  const pathOf = (path: string): string => {
    const source = sources.get(path);
    return source && isTypeScript(path) && !loader ? `${path}.${kindOf(source) === 'module' ? 'mjs' : 'cjs'}` : path;
  };

  const files: FileEntry[] = [];
  const notes: Note[] = [];
  for (const [path, source] of sources) {
    const { parsed, imports, file } = source;
    if (!('tree' in parsed)) continue;
    const edits = new Edits();
    for (const { target, node, specifier } of imports) {
      if (file.provided && renamed?.has(specifier)) edits.replace(node, JSON.stringify(renamed.get(specifier)));
      if (!target || !(target.isLoose || isTypeScript(path) || isTypeScript(target.path))) continue;
      edits.replace(node, JSON.stringify(`./${relative(`/${dirname(path)}`, `/${pathOf(target.path)}`)}`));
      if (target.isLoose)
        notes.push({ code: 'windows-path', detail: target.path, at: { file: path, line: lineOf(node) } });
    }
    const isTraced = probes.startsWith('tracing') && !file.provided;
    if (probes === 'tracing-own' ? isTraced : probes !== 'none') instrument(path, parsed, edits, isTraced);
    const edited = edits.applyTo(parsed.text);
    // A traced function's body is a block, where a function and a `var` cannot share a name. That file goes untraced.
    if (isTraced && !('tree' in parseAs(edited, [parsed.kind]))) continue;
    const isConverted = loader ? loader === 'jest' : kindOf(source) !== parsed.kind && parsed.kind !== 'script';
    const code = isConverted ? (await import('./typescript.js')).asCommonJs(edited, loader === 'jest') : edited;
    files.push({ ...file, ...textFile(pathOf(path), code, file.executable) });
  }
  const entry = sources.get(main);
  return { files, notes, entry: { path: pathOf(main), isModule: entry !== undefined && kindOf(entry) === 'module' } };
}
