/** Splits code into coloured pieces. It needs no parser, so a report can be written at once, anywhere. */
import { type ParseOptions, parse, type TokenType } from 'sugar-high/core';
import * as c from 'sugar-high/lang/c';
import * as cpp from 'sugar-high/lang/cpp';
import * as java from 'sugar-high/lang/java';
import * as javascript from 'sugar-high/lang/javascript';
import * as python from 'sugar-high/lang/python';
import * as typescript from 'sugar-high/lang/typescript';

/** A stretch of one line. The classes are those of Lezer's `classHighlighter`, so an editor can share the colours. */
export interface Piece {
  text: string;
  class?: string | undefined;
}

const classes: Partial<Record<TokenType, string>> = {
  keyword: 'tok-keyword',
  string: 'tok-string',
  comment: 'tok-comment',
  class: 'tok-typeName',
};

function tripleQuoted(_: string, at: number, code: string): number {
  const quotes = code.slice(at, at + 3);
  if (quotes !== '"""' && quotes !== "'''") return 0;
  const end = code.indexOf(quotes, at + 3);
  return (end < 0 ? code.length : end + 3) - at;
}

const lexers: [RegExp, ParseOptions][] = [
  [/\.(py|ipynb)$/i, { ...python, onLiteral: tripleQuoted }],
  [/\.[cm]?js$/i, { ...javascript, jsx: false } as ParseOptions],
  [/\.[cm]?ts$/i, { ...typescript, jsx: false }],
  [/\.java$/i, { ...java, onLiteral: tripleQuoted }],
  [/\.c$/i, c],
  [/\.(h|[ch]pp|[ch]xx|cc|hh)$/i, cpp],
];

/** The pieces of each line. A file of no known language is plain. */
export function highlight(path: string, text: string): Piece[][] {
  const lines = text.replace(/\n$/, '').split('\n');
  const lexer = lexers.find(([ending]) => ending.test(path))?.[1];
  const parsed = lexer ? parse(text, lexer).lines : [];
  return lines.map((line, index) => {
    const pieces: Piece[] = [];
    for (const { type, value } of parsed[index]?.tokens ?? []) {
      const last = pieces.at(-1);
      if (last && last.class === classes[type]) last.text += value;
      else if (value) pieces.push({ text: value, class: classes[type] });
    }
    // Colour is a guess, and must never change what the code says.
    return pieces.map((piece) => piece.text).join('') === line ? pieces : [{ text: line }];
  });
}
