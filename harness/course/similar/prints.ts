/** Turns source into fingerprints of its structure, which names, comments and layout do not change. */
import { WinnowFilter } from '@dodona/dolos-core';
import type { FileEntry } from '../../core/model/file.js';
import type { Parser, SyntaxNode } from '../../core/rules/syntax.js';
import { decode } from '../../core/support/decode.js';

export interface Span {
  file: string;
  /** Lines count from 1, and both ends are included. */
  from: number;
  to: number;
}

export interface Print extends Span {
  hash: number;
}

/** A fingerprint stands for about eight nodes. One in each `window` of them is kept. */
const tokensInPrint = 23;
const sample = new WinnowFilter(tokensInPrint, 8);
const every = new WinnowFilter(tokensInPrint, 1);
/** More than any program that a student writes by hand. */
const mostTokens = 200_000;

/** With `all`, no fingerprint is skipped, so that a starter is known whatever stands around its lines. */
export function printsOf({ path, data }: FileEntry, parse: Parser, all = false): Print[] {
  const { tokens, lines } = tokensOf(parse(decode(data).text));
  return (all ? every : sample).fingerprints(tokens).map(({ hash, start, stop }) => {
    const covered = lines.slice(start, stop + 1);
    return { hash, file: path, from: Math.min(...covered), to: Math.max(...covered) };
  });
}

/** It keeps its own stack, since a student's code can be nested to any depth. */
function tokensOf(root: SyntaxNode): { tokens: string[]; lines: number[] } {
  const [tokens, lines]: [string[], number[]] = [[], []];
  const pending: (SyntaxNode | undefined)[] = root.namedChildren().reverse();
  let line = 1;
  while (pending.length > 0 && tokens.length < mostTokens) {
    const node = pending.pop();
    if (!node) {
      tokens.push(')');
      lines.push(line);
      continue;
    }
    const kind = node.kind();
    const children = /^string(_literal)?$/.test(kind) ? [] : node.namedChildren();
    const isDocumentation = kind === 'expression_statement' && children[0]?.kind() === 'string';
    if (!kind.endsWith('comment') && !isDocumentation) {
      // Asking for a place is the slowest call, and a node begins about where its first leaf does.
      if (children.length === 0) {
        line = node.range().start.line + 1;
        for (let index = tokens.length - 1; index >= 0 && tokens[index] !== ')'; index--) lines[index] = line;
      }
      tokens.push('(', kind);
      lines.push(line, line);
      pending.push(undefined);
      for (const child of children.reverse()) pending.push(child);
    }
    node.free();
  }
  return { tokens, lines };
}
