/** Cuts hidden tests out of the files that shown tests run among, since a student's code can read and print those. */
import { bytesOf, type FileEntry } from '../model/file.js';
import type { Language } from '../model/language.js';
import type { Span } from '../model/suite.js';
import { type ParserFor, readSourceFile } from '../source/source.js';
import type { SourceFile } from '../source/source-file.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../source/tree.js';
import { decode } from '../support/decode.js';

/** Every line keeps its number. The comments just above a span go with it. */
function cut(file: FileEntry, spans: Omit<Span, 'file'>[], { emptyStatement }: Language): FileEntry {
  if (spans.length === 0) return file;
  const lines = decode(file.data).split(/\r\n?|\n/);
  const isComment = (line = ''): boolean => /^\s*(#|\/\/|\/\*(?!.*\*\/\s*\S)|\*[\s/]|\*$)/.test(line);
  for (const { line, lastLine } of spans) {
    const indent = /^\s*/.exec(lines[line - 1] ?? '')?.[0];
    let first = line - 1;
    while (isComment(lines[first - 1])) first--;
    // Part of a comment must not be left open.
    const above = lines.slice(first, line - 1).join('\n');
    if (above.split('*/').length > above.split('/*').length) first = line - 1;
    lines.fill('', first, lastLine);
    lines[line - 1] = `${indent}${emptyStatement}`;
  }
  return { ...file, data: bytesOf(lines.join('\n')) };
}

const headOf = (statement: TreeNode): TreeNode[] =>
  nodesIn(statement, ({ depth, field }) => depth < statement.depth + 2 && field !== 'body');

/** Its decorators or annotations. */
const marksOn = (statement: TreeNode): string[] =>
  headOf(statement).flatMap(({ kind, text }) => (/^decorator$|annotation$/.test(kind) ? text : []));

/** The name that a statement or a member defines or assigns, if it is one. */
function nameBoundBy(statement: TreeNode): string | undefined {
  const heads = headOf(statement);
  const name = heads.map((node) => fieldOf(node, 'name') ?? fieldOf(node, 'left')).find(Boolean);
  const isImport = heads.some(({ kind }) => kind.includes('import'));
  return !isImport && name?.children.length === 0 ? name.text : undefined;
}

/** How often each word is a name or a text of its own, as that of a fixture may be. */
function usesIn(sources: SourceFile[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { tokens, literals } of sources) {
    const names = tokens.filter(({ kind }) => kind === 'name').map(({ text }) => text);
    for (const word of [...names, ...literals.map(({ value }) => String(value))])
      uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  return uses;
}

/** The statements that may be cut: a file's own, those of a class or group that holds one of these spans, and static members. */
function statementsOf({ path, tree }: SourceFile, spans: Span[]): TreeNode[] {
  if (!tree) return [];
  const holdsOne = (node: TreeNode): boolean => spans.some((span) => holds(path, node, span));
  const bodies = nodesIn(tree, holdsOne).filter((node) => node.field === 'body' && holdsOne(node));
  const members = partsOf(tree).flatMap((node) => partsOf(fieldOf(node, 'body')));
  const statics = members.filter((node) => headOf(node).some(({ kind }) => kind === 'static'));
  return [...new Set([...[tree, ...bodies].flatMap(partsOf), ...statics])];
}

/** Only whole lines are cut. */
function sharesLine(node: TreeNode): boolean {
  const { parent, line, lastLine } = node;
  const scope = partsOf(parent);
  const index = scope.indexOf(node);
  const edges = parent?.text.startsWith('{') ? [parent.line, parent.lastLine] : [];
  return [scope[index - 1]?.lastLine, scope[index + 1]?.line, ...edges].some(
    (other) => other === line || other === lastLine,
  );
}

const holds = (file: string, { line, lastLine }: TreeNode, span: Span): boolean =>
  span.file === file && span.line >= line && span.line <= lastLine;

export interface TestPlaces {
  hidden: Span[];
  /** The shown tests, and the words of their ids: a class that only inherits its tests holds none of their lines. */
  kept: Span[];
  keptNames: string[];
  /** The files that the starter or the solution has or names. A student's code may use any part of them. */
  libraries: string[];
  /** All that the hidden tests of other files run among. Those files may be among these too. */
  apart: FileEntry[];
}

/** Without the hidden tests, and without the classes, groups, tables and helpers that only they use. */
export async function withoutHidden(
  files: FileEntry[],
  { hidden, kept, keptNames, libraries, apart }: TestPlaces,
  language: Language,
  parserFor: ParserFor,
): Promise<FileEntry[]> {
  const isSource = ({ path }: FileEntry): boolean => language.extensions.some((ending) => path.endsWith(ending));
  const read = (all: FileEntry[]): Promise<SourceFile[]> =>
    Promise.all(all.filter(isSource).map((file) => readSourceFile(file, language, parserFor)));
  const before = usesIn(await read(files));
  const usedApart = usesIn(await read(apart.filter(({ path }) => !files.some((file) => file.path === path))));
  const shared = new Set(apart.map(({ path }) => path));
  let [left, spans] = [files, hidden];
  do {
    const spansIn = ({ path }: FileEntry): Span[] => spans.filter(({ file }) => file === path);
    left = left.map((file) => cut(file, spansIn(file), language));
    const sources = await read(left);
    const uses = usesIn(sources);
    spans = sources.flatMap((source) =>
      statementsOf(source, hidden).flatMap((node): Span[] => {
        const [file, name, { line, lastLine }] = [source.path, nameBoundBy(node), node];
        const own = nodesIn(node).filter(({ text, children }) => text === name && children.length === 0).length;
        const has = (some: Span[]): boolean => some.some((span) => holds(file, node, span));
        const wasNamed = (word: string): boolean =>
          ((before.get(word) ?? 0) > own || (shared.has(file) && usedApart.has(word))) &&
          !keptNames.includes(word) &&
          !libraries.includes(file) &&
          !language.suites?.runsUnasked?.(word, marksOn(node));
        // A call such as `describe(…)` has no name, and goes with its tests.
        const isUnused =
          name === undefined
            ? node.kind === 'expression_statement' && has(hidden)
            : uses.get(name) === own && (has(hidden) || wasNamed(name));
        return isUnused && !sharesLine(node) && !has(kept) ? [{ file, line, lastLine }] : [];
      }),
    );
  } while (spans.length > 0);
  return left;
}
