import type { TreeCursor } from 'web-tree-sitter';
import { parserFor } from '../../host/syntax/parser.js';

/** An opening mark, the kind and a closing mark for each named node, and the line of each. */
export interface Tokens {
  tokens: string[];
  lines: number[];
}

export type Tokenizer = (text: string) => Tokens;

/** More than any program that a student writes by hand. */
const mostTokens = 200_000;

/** It uses a cursor, since making a node for every node of a class takes several times as long. */
export async function tokenizerFor(grammar: string): Promise<Tokenizer> {
  const parse = await parserFor(grammar);
  return (text) => {
    const cursor = parse(text).walk();
    const tokens = tokensAt(cursor);
    cursor.delete();
    return tokens;
  };
}

/** It does not recurse, since a student's code can be nested to any depth. */
function tokensAt(cursor: TreeCursor): Tokens {
  const [tokens, lines]: [string[], number[]] = [[], []];
  let line = 1;
  const close = (): void => {
    tokens.push(')');
    lines.push(line);
  };
  let goesOn = cursor.gotoFirstChild();
  while (goesOn && tokens.length < mostTokens) {
    const kind = cursor.nodeIsNamed ? cursor.nodeType : undefined;
    if (kind && !kind.endsWith('comment') && !(kind === 'expression_statement' && isDocumentation(cursor))) {
      line = cursor.startPosition.row + 1;
      tokens.push('(', kind);
      lines.push(line, line);
      if (!/^string(_literal)?$/.test(kind) && cursor.gotoFirstChild()) continue;
      close();
    }
    while (goesOn && !cursor.gotoNextSibling()) {
      goesOn = cursor.gotoParent() && cursor.currentDepth > 0;
      if (goesOn) close();
    }
  }
  return { tokens, lines };
}

const isDocumentation = (cursor: TreeCursor): boolean => cursor.currentNode.firstChild?.type === 'string';
