/** For a hook that knows only a line of a test: finds the test's whole text, and what a failed statement was about. */
import type { Language } from '../model/language.js';
import type { Location } from '../model/location.js';
import type { BuildOrder } from '../model/platform.js';
import type { Recording } from '../model/recording.js';
import type { Comparison, Span, TestOutcome } from '../model/suite.js';
import { type ParserFor, readSourceFile } from '../source/source.js';
import type { Call, SourceFile } from '../source/source-file.js';
import { fieldOf, isInside, nodesIn, partsOf, type TreeNode } from '../source/tree.js';

export interface TestSyntax {
  /** Whether a node is the whole of one test, or of several that are written as one. */
  isTest(node: TreeNode): boolean;
  /** Which arguments of this call, if it is an assertion, are the outcome's values. */
  placesOf(call: Call, outcome: TestOutcome, framework?: string): { actual: number; expected?: number } | undefined;
}

const lastAt = (
  source: SourceFile | undefined,
  at: number,
  fits: (node: TreeNode) => boolean,
): TreeNode | undefined => {
  const holds = ({ line, lastLine }: TreeNode): boolean => line <= at && at <= lastLine;
  return source?.tree && nodesIn(source.tree, holds).findLast((node) => node.isNamed && holds(node) && fits(node));
};

/** What an executable's `refine` must do. */
export function withTestSource(
  { files, suite }: BuildOrder,
  language: Language,
  syntax: TestSyntax,
  parserFor: ParserFor,
): (recording: Recording) => Promise<Recording> {
  const read = (path: string): Promise<SourceFile> | undefined => {
    const file = files.find((other) => other.path === path);
    return file && readSourceFile(file, language, parserFor);
  };
  const own = files.filter(
    ({ path, provided }) =>
      !provided && !path.includes('node_modules/') && language.extensions.some((ending) => path.endsWith(ending)),
  );

  async function widened({ file, line }: Span): Promise<Span | undefined> {
    const node = lastAt(await read(file), line, syntax.isTest);
    return node && { file, line: node.line, lastLine: node.lastLine };
  }

  async function described(outcome: TestOutcome, at: Location): Promise<TestOutcome> {
    const source = await read(at.file);
    const statement = statementAt(source, at.line);
    if (!source || !statement) return outcome;
    const sources = await Promise.all(own.map(({ path }) => read(path) as Promise<SourceFile>));
    const definitionOf = (call: Call): Location | undefined =>
      sources.flatMap(({ path: file, definitions }) =>
        definitions.filter(({ name }) => name === call.name).map(({ line }) => ({ file, line })),
      )[0];
    const test = lastAt(source, at.line, syntax.isTest) ?? statement;
    const placesOf = (call: Call): ReturnType<TestSyntax['placesOf']> =>
      syntax.placesOf(call, outcome, suite?.framework);
    // Calls are known by their names alone, which a library's may share. So one in the place of the actual value comes first.
    const calls = source.calls.filter((call) => isInside(call.node, test) && !placesOf(call) && definitionOf(call));
    const assertion = source.calls.find((call) => isInside(call.node, statement) && placesOf(call));
    const callAt = (place: 'actual' | 'expected'): Call | undefined => {
      const arg = assertion?.args[placesOf(assertion)?.[place] ?? -1];
      return arg && calls.find(({ node }) => node === withoutAwait(arg));
    };
    const isLone = ({ node }: Call): boolean =>
      source.calls.every((other) => !assertion?.args.some((arg) => !isInside(node, arg) && isInside(other.node, arg)));
    const call =
      callAt('actual') ??
      calls.find(({ node }) => isInside(node, statement)) ??
      calls.findLast(({ node }) => node.start < statement.start && isNamedIn(statement, node));
    const told = { ...outcome, statement: statement.text };
    if (!call) return told;
    let { comparison } = outcome;
    if (comparison && call === callAt('actual')) comparison = { ...comparison, isReturned: true };
    // A call that is compared with a constant gives the actual value, wherever it stands.
    else if (comparison?.relation === 'equals' && call === callAt('expected') && isLone(call))
      comparison = swapped(comparison);
    return { ...told, comparison, call: { name: call.name, text: call.node.text, at: definitionOf(call) } };
  }

  return async (recording) => {
    for (const test of recording.listing?.tests ?? []) test.span &&= await widened(test.span);
    for (const test of recording.suite ?? [])
      if (test.outcome?.at) test.outcome = await described(test.outcome, test.outcome.at);
    return recording;
  };
}

/** The innermost simple statement that holds the line. */
const statementAt = (source: SourceFile | undefined, line: number): TreeNode | undefined =>
  lastAt(source, line, ({ kind }) => /(expression|assert)_statement|(variable|lexical)_declaration/.test(kind));

/** Whether the statement uses a variable that holds the call's result. A new object gets its values from later calls. */
function isNamedIn(statement: TreeNode, call: TreeNode): boolean {
  if (/^(new|object_creation)_expression$/.test(call.kind)) return false;
  const holder = call.parent?.kind === 'await_expression' ? call.parent.parent : call.parent;
  if (!/^(variable_declarator|assignment_expression)$/.test(holder?.kind ?? '')) return false;
  const name = (fieldOf(holder, 'name') ?? fieldOf(holder, 'left'))?.text;
  return nodesIn(statement).some(({ text }) => text === name);
}

const withoutAwait = (node: TreeNode): TreeNode | undefined =>
  node.kind === 'await_expression' ? partsOf(node)[0] : node;

/** Many authors give the two values in the other order than their framework takes them. */
const swapped = ({ relation, expected, actual, values }: Comparison): Comparison => ({
  relation,
  expected: actual,
  actual: expected,
  values: values && { expected: values.actual, actual: values.expected },
  isReturned: true,
});
