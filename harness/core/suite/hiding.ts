/** Cuts hidden tests out of the files that shown tests run among, since a student's code can read and print those. */
import { basename } from 'pathe';
import { bytesOf, type FileEntry } from '../model/file.js';
import type { Language } from '../model/language.js';
import type { Span } from '../model/suite.js';
import { type ParserFor, readSourceFile } from '../source/source.js';
import type { SourceFile } from '../source/source-file.js';
import { fieldOf, nodesIn, partsOf, type TreeNode } from '../source/tree.js';
import { sharesLine, withoutItems, withoutLines } from './cutting.js';
import { headOf, Mentions, marksOn, nameBoundBy, setsUp, withFillers } from './mentions.js';

export interface TestPlaces {
  hidden: Span[];
  /** The shown tests, and the words of their ids: a class that only inherits its tests holds none of their lines. */
  kept: Span[];
  keptNames: string[];
  /** The files that only tests use. In any other, a student's code may need what no shown test names. */
  testCode: string[];
  /** All that the hidden tests of other files run among. Those files may be among these too. */
  apart: FileEntry[];
}

const holds = (file: string, { line, lastLine }: TreeNode, span: Span): boolean =>
  span.file === file && span.line >= line && span.line <= lastLine;

/** The statements that may be cut: a file's own, those of a class or group that holds one of these spans, and static members. */
function statementsOf({ path, tree }: SourceFile, spans: Span[]): TreeNode[] {
  if (!tree) return [];
  const holdsOne = (node: TreeNode): boolean => spans.some((span) => holds(path, node, span));
  const bodies = nodesIn(tree, holdsOne).filter((node) => node.field === 'body' && holdsOne(node));
  const members = partsOf(tree).flatMap((node) => partsOf(fieldOf(node, 'body')));
  const statics = members.filter((node) => headOf(node).some(({ kind }) => kind === 'static'));
  return [...new Set([...[tree, ...bodies].flatMap(partsOf), ...statics])];
}

/** Without the hidden tests, and without the classes, groups, tables, helpers and data that only they use. */
export async function withoutHidden(
  files: FileEntry[],
  { hidden, kept, keptNames, testCode, apart }: TestPlaces,
  language: Language,
  parserFor: ParserFor,
): Promise<FileEntry[]> {
  const isSource = ({ path }: FileEntry): boolean => language.extensions.some((ending) => path.endsWith(ending));
  const read = (all: FileEntry[]): Promise<SourceFile[]> =>
    Promise.all(all.filter(isSource).map((file) => readSourceFile(file, language, parserFor)));
  let sources = await read(files);
  const before = new Mentions(sources);
  const elsewhere = new Mentions(await read(apart.filter(({ path }) => !files.some((file) => file.path === path))));
  const isShared = (file: string): boolean => apart.some(({ path }) => path === file);

  /** What goes with this statement, if no shown test needs it. */
  function unusedAt(source: SourceFile, node: TreeNode, now: Mentions): TreeNode[] {
    const [file, name] = [source.path, nameBoundBy(node)];
    const whole = name === undefined ? [node] : withFillers(node, name);
    const has = (some: Span[]): boolean => some.some((span) => whole.some((part) => holds(file, part, span)));
    if (has(kept) || whole.some(sharesLine)) return [];
    // A call such as `describe(…)` has no name, and goes with its tests.
    if (name === undefined) return node.kind === 'expression_statement' && has(hidden) ? whole : [];
    const own = whole
      .flatMap((part) => nodesIn(part))
      .filter(({ text, children }) => text === name && children.length === 0).length;
    const wasNamed = before.count(name) > own || (isShared(file) && elsewhere.count(name) > 0);
    const isReached =
      keptNames.includes(name) || now.mayCompute(name) || language.suites?.runsUnasked?.(name, marksOn(node));
    const isOfHidden = has(hidden) || (testCode.includes(file) && wasNamed && !isReached);
    const isUnused = now.count(name) === own && isOfHidden;
    return isUnused && (has(hidden) || !whole.some((part) => setsUp(part, source))) ? whole : [];
  }

  let [left, spans, items]: [FileEntry[], Span[], Mentions['passed']] = [files, hidden, []];
  let now: Mentions;
  do {
    left = left.map((entry) => {
      const own = <T extends { file: string }>(all: T[]): T[] => all.filter(({ file }) => file === entry.path);
      const [lines, nodes] = [own(spans), own(items).map(({ node }) => node)];
      if (lines.length + nodes.length === 0) return entry;
      const { text } = sources.find(({ path }) => path === entry.path) as SourceFile;
      return { ...entry, data: bytesOf(withoutLines(withoutItems(text, nodes), lines, language)) };
    });
    sources = await read(left);
    now = new Mentions(sources);
    const unused = sources.flatMap((source) =>
      statementsOf(source, hidden)
        .flatMap((node) => unusedAt(source, node, now))
        .map((node) => ({ file: source.path, node })),
    );
    spans = unused.map(({ file, node: { line, lastLine } }) => ({ file, line, lastLine }));
    const names = unused.map(({ node }) => nameBoundBy(node));
    items = now.passed.filter(({ file, name }) => testCode.includes(file) && names.includes(name));
  } while (spans.length > 0);

  const isHiddenData = (file: FileEntry): boolean => {
    const [{ path }, name] = [file, basename(file.path)];
    const wasNamed = before.namesFile(name) || (isShared(path) && elsewhere.namesFile(name));
    const isReached = now.namesFile(name) || now.mayCompute(name) || now.listsFolders;
    return !isSource(file) && testCode.includes(path) && !language.suites?.isSetting(path) && wasNamed && !isReached;
  };
  return left.filter((file) => !isHiddenData(file));
}
