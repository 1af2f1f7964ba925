import { type AnyNode, type Program, parse } from 'acorn';
import { full } from 'acorn-walk';

export type ModuleKind = 'module' | 'script';

export interface Parsed {
  text: string;
  tree: Program;
  kind: ModuleKind;
}

export interface Unparsed {
  /** The way of reading it that got furthest. */
  kind: ModuleKind;
  message: string;
  line: number;
}

/** A module that a file names in so many words. */
export interface Import {
  specifier: string;
  /** The string in the source. */
  node: AnyNode;
  /** It is loaded before the file runs, whatever the file does. */
  isStatic: boolean;
}

export const unfinished = 'Unexpected end of input';

/** Reads the text as the first of these kinds that it can be. */
export function parseAs(text: string, kinds: ModuleKind[]): Parsed | Unparsed {
  const failures: (Unparsed & { offset: number })[] = [];
  for (const kind of kinds) {
    try {
      const allowReturnOutsideFunction = kind === 'script';
      const tree = parse(text, {
        ecmaVersion: 'latest',
        sourceType: kind,
        allowReturnOutsideFunction,
        locations: true,
      });
      return { text, kind, tree };
    } catch (error) {
      const { message, pos = 0, loc } = error as Error & { pos?: number; loc?: { line: number } };
      const said = pos >= text.length ? unfinished : message.replace(/ \(\d+:\d+\)$/, '');
      failures.push({ kind, message: said, line: loc?.line ?? 1, offset: pos });
    }
  }
  return failures.reduce((furthest, other) => (other.offset > furthest.offset ? other : furthest));
}

export const lineOf = (node: AnyNode): number => node.loc?.start.line ?? 1;

export function importsOf({ tree }: Parsed): Import[] {
  const imports: Import[] = [];
  full(tree, (node) => {
    const isRequire =
      node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
    const source = isRequire ? node.arguments[0] : 'source' in node ? node.source : undefined;
    if (source?.type === 'Literal' && typeof source.value === 'string')
      imports.push({ specifier: source.value, node: source, isStatic: node.type.endsWith('Declaration') });
  });
  return imports;
}
