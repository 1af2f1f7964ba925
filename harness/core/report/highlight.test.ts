import { expect, test } from 'vitest';
import { highlight } from './highlight.js';

test.each([
  ['a.py', 'x = """say "if"\nelse""" # note\nif x: pass', ['"""say "if"', 'else"""', '# note', 'if', 'pass']],
  ['a.mjs', 'if (a <b) x = "<i>"; // note', ['if', '"<i>"', '// note']],
  ['A.java', '/* a\nb */ return 1;', ['/* a', 'b */', 'return', '1']],
  ['a.txt', 'if "x"', []],
])('%s is coloured, and says what it said', (path, text, coloured) => {
  const lines = highlight(path, text);
  expect(lines.map((pieces) => pieces.map((piece) => piece.text).join('')).join('\n')).toBe(text);
  expect(lines.flat().flatMap((piece) => (piece.class ? piece.text : []))).toEqual(coloured);
});
