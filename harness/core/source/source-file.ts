/** What the syntax tree says of one file. Nothing here depends on a comment, a docstring or the spacing of the text. */
import type { Parser, SyntaxRoot } from '../rules/syntax.js';
import type { Syntax } from './syntax.js';
import { isName, nodesIn, partsOf, readInside, type TreeNode, treeOf } from './tree.js';

export interface Token {
  /** `indent` and `dedent` have no text. They stand round a block that only its indentation marks. */
  kind: 'name' | 'literal' | 'mark' | 'indent' | 'dedent';
  text: string;
  line: number;
  /** How deep it lies in the tree. */
  depth: number;
}

export interface Literal {
  /** A string has a line end in place of each piece of code in it. */
  value: string | number;
  line: number;
  /** It is one of several texts in a list, or a value in a table. */
  isItem: boolean;
}

export interface Definition {
  kind: 'function' | 'class';
  name: string;
  line: number;
  lastLine: number;
  node: TreeNode;
  body: TreeNode;
  /** Its body has nothing but statements that do nothing. */
  isEmpty: boolean;
}

export interface Call {
  /** The last part of the callee's name. */
  name: string;
  args: TreeNode[];
  node: TreeNode;
}

export interface TopStatement {
  role: 'definition' | 'check' | 'guard' | 'other';
  line: number;
  calls: Call[];
  node: TreeNode;
}

export interface SourceFile {
  path: string;
  /** To show or to edit, and for rules of style. Nothing else may search it. */
  text: string;
  /** For rules. It is absent, as `tree` is, where the file's language has no grammar. */
  root?: SyntaxRoot;
  tree?: TreeNode;
  tokens: Token[];
  literals: Literal[];
  /** The modules or files that it imports, as paths with slashes. */
  imports: string[];
  /** At any depth, each before those inside it. */
  definitions: Definition[];
  calls: Call[];
  statements: TopStatement[];
}

const lastNameIn = (node: TreeNode | undefined): string | undefined =>
  node && nodesIn(node, ({ field }) => !field?.endsWith('arguments')).findLast(isName)?.text;

export function parseSourceFile(path: string, text: string, syntax: Syntax, parse: Parser): SourceFile {
  const root = parse(text);
  const tree = treeOf(root, text);
  if (syntax.unread) readInside(tree, syntax.unread, parse);
  const isString = ({ kind, isNamed }: TreeNode): boolean => isNamed && syntax.strings.includes(kind);
  const isText = (node: TreeNode): boolean =>
    node.kind === 'concatenated_string'
      ? node.children.every(isText)
      : isString(node) && !node.children.some(({ kind }) => syntax.interpolations.includes(kind));
  const isDocstring = (node: TreeNode): boolean =>
    node.kind === 'expression_statement' && !isInMacro(node) && partsOf(node).length > 0 && partsOf(node).every(isText);
  const isInMacro = ({ parent }: TreeNode): boolean => Boolean(syntax.unread) && parent?.parent?.kind === syntax.unread;
  for (const node of nodesIn(tree)) node.children = node.children.filter((child) => !isDocstring(child));

  const nodes = nodesIn(tree);
  const definitions = nodes.flatMap((node) => definitionAt(node, syntax) ?? []);
  const callsAt = (node: TreeNode): Call[] => {
    const { callee, args } = syntax.callOf(node) ?? {};
    const name = callee && lastNameIn(fieldNamed(callee));
    return name ? [{ name, args: partsOf(args), node }] : [];
  };
  const defining = new Set(definitions.flatMap(({ node }) => [node, node.parent, node.parent?.parent]));
  const literals = nodes.flatMap((node): Literal[] => {
    const { line, parent } = node;
    if (node.isNamed && syntax.numbers.includes(node.kind)) return [{ value: numberIn(node), line, isItem: false }];
    if (!isString(node)) return [];
    const [first, second] = parent && syntax.holdsItems(parent) ? firstParts(parent) : [];
    const isItem = Boolean(first && second && (node.field ? node.field === 'value' : [first, second].every(isString)));
    return [{ value: textIn(node, syntax), line, isItem }];
  });
  return {
    path,
    text,
    root,
    tree,
    tokens: tokensIn(tree, syntax),
    literals,
    imports: nodes.flatMap((node) => syntax.importsOf(node)),
    definitions,
    calls: nodes.flatMap(callsAt),
    statements: partsOf(tree).map((node) => ({
      role: syntax.roleOf?.(node) ?? (defining.has(node) ? 'definition' : 'other'),
      line: node.line,
      calls: nodesIn(node).flatMap(callsAt),
      node,
    })),
  };
}

/** In a chain of calls, the part after the last dot. To search the whole chain at each link would take quadratic time. */
const fieldNamed = (callee: TreeNode): TreeNode => partsOf(callee).findLast(isName) ?? callee;

const firstParts = ({ children }: TreeNode): TreeNode[] => children.slice(0, 5).filter(({ isNamed }) => isNamed);

function definitionAt(node: TreeNode, syntax: Syntax): Definition | undefined {
  const { kind, name: named, body } = syntax.definitionOf(node) ?? {};
  const name = lastNameIn(named);
  if (!kind || !name || !body) return undefined;
  const isIdle = (part: TreeNode): boolean =>
    syntax.idle.includes(part.kind) || (part.kind === 'expression_statement' && partsOf(part).every(isIdle));
  // A constructor of C++ may do all its work before its body.
  const hasInitializers = node.children.some((part) => part.kind === 'field_initializer_list');
  const isEmpty = !hasInitializers && /block|body|statement/.test(body.kind) && partsOf(body).every(isIdle);
  return { kind, name, line: node.line, lastLine: node.lastLine, node, body, isEmpty };
}

/** The tokens of any part of a tree, such as a body. */
export function tokensIn(root: TreeNode, { strings, numbers, interpolations, indented = [] }: Syntax): Token[] {
  const isLiteral = ({ kind, isNamed }: TreeNode): boolean =>
    isNamed && (strings.includes(kind) || numbers.includes(kind));
  const isWhole = (node: TreeNode): boolean =>
    node.kind === 'string_content' ||
    (isLiteral(node) && !node.children.some(({ kind }) => interpolations.includes(kind)));
  const tokens: Token[] = [];
  const blocks: TreeNode[] = [];
  const closeBlocks = (depth: number): void => {
    while ((blocks.at(-1)?.depth ?? -1) >= depth)
      tokens.push({ kind: 'dedent', text: '', line: (blocks.pop() as TreeNode).lastLine, depth });
  };
  for (const node of nodesIn(root, (part) => !isWhole(part))) {
    const { kind, text, line, depth, children } = node;
    closeBlocks(depth);
    if (indented.includes(kind)) {
      blocks.push(node);
      tokens.push({ kind: 'indent', text: '', line, depth });
    } else if (isWhole(node)) tokens.push({ kind: 'literal', text, line, depth });
    else if (children.length === 0 && text && node.parent && node.field !== 'body')
      tokens.push({ kind: isName(node) ? 'name' : 'mark', text, line, depth });
  }
  closeBlocks(0);
  return tokens;
}

/** Without its separators, and the letters that give its type. */
function numberIn({ text }: TreeNode): number {
  const digits = text.replace(/[_']/g, '');
  return Number(digits.replace(/^-?0x/i.test(digits) ? /[uln]+$/i : /[ulndf]+$/i, ''));
}

const escapes: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

function textIn(node: TreeNode, { interpolations }: Syntax): string {
  const pieces = partsOf(node)
    .filter(({ kind }) => !/_(start|end|delimiter)$/.test(kind))
    .map(({ kind, text }) => (interpolations.includes(kind) ? '\n' : text));
  const written = pieces.length > 0 ? pieces.join('') : node.text.slice(1).replace(/['"`]+$/, '');
  return written.replace(/\\u([\da-f]{4})|\\(.)/gi, (_, code, letter) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (escapes[letter] ?? letter),
  );
}

/** All that can be said without a grammar: any of the text may be code, and any may be a string. */
export function plainSourceFile(path: string, text: string): SourceFile {
  const tokens = text
    .split('\n')
    .map((line, index): Token => ({ kind: 'mark', text: line.trim(), line: index + 1, depth: 0 }))
    // A line that begins so is a comment in nearly every language.
    .filter((token) => token.text && !/^(#|\/\/)/.test(token.text));
  const literals = tokens.map(({ text: value, line }) => ({ value, line, isItem: false }));
  return { path, text, tokens, literals, imports: [], definitions: [], calls: [], statements: [] };
}
