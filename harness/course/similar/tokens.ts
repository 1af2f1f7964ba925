import { Language, Parser, type TreeCursor } from 'web-tree-sitter';
import { parserFor } from '../../host/syntax/parser.js';
import { grammarFile } from '../../host/syntax/wasm-files.js';

/** An opening mark, the kind and a closing mark for each named node, and the line of each. */
export interface Tokens {
  tokens: string[];
  lines: number[];
}

export type Tokenizer = (text: string) => Tokens;

/** More than any program that a student writes by hand. */
const mostTokens = 200_000;
const tokenizers = new Map<string, Promise<Tokenizer>>();

export function tokenizerFor(grammar: string): Promise<Tokenizer> {
  const tokenizer = tokenizers.get(grammar) ?? load(grammar);
  tokenizers.set(grammar, tokenizer);
  return tokenizer;
}

/**
 * `parserFor` starts tree-sitter, lets it find our grammars and frees its trees. Its nodes are not used, since
 * making one for every node of a class takes several times as long as a cursor does.
 */
async function load(grammar: string): Promise<Tokenizer> {
  await parserFor(grammar);
  const parser = new Parser().setLanguage(await Language.load(grammarFile(grammar)));
  return (text) => {
    const cursor = parser.parse(text)?.walk();
    if (!cursor) throw new Error(`The parser for ${grammar} gave no tree.`);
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
