import { expect, test } from 'vitest';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf } from '../../languages/index.js';
import { textFile } from '../model/file.js';
import { readSourceFile } from '../source/source.js';
import { withEdit } from './edit.js';
import { mendsFor } from './mends.js';

async function mended(name, text) {
  const language = languageOf(name);
  const file = await readSourceFile(textFile(`main${language.extensions[0]}`, text), language, parserFor);
  return mendsFor(file, language).map((mend) => withEdit(text, mend));
}

test.each([
  ['python', 'for i in range(1, n):\n  p *= i\n', 'for i in range(1, (n + 1)):\n  p *= i\n'],
  ['python', 'def f(s):\n for x in s:\n  t += x\n  return t\n', 'def f(s):\n for x in s:\n  t += x\n return t\n'],
  ['python', 'while n:\n  t += n\nn -= 1\n', 'while n:\n  t += n\n  n -= 1\n'],
  [
    'python',
    'for x in s:\n  if x:\n    break\n  else:\n    no()\n',
    'for x in s:\n  if x:\n    break\nelse:\n  no()\n',
  ],
  ['python', 'def f(s):\n  if s:\n    return 0\n', 'def f(s):\n  if s:\n    return 0\n  return len(s)\n'],
  ['python', 'def f(a, b):\n  return a + a\n', 'def f(a, b):\n  return a + b\n'],
  ['javascript', 'function f(s) { if (s) return 1; }', 'function f(s) { if (s) return 1;; return 0 }'],
  ['c', 'int f(int n) { if (n = 1) return 2; }', 'int f(int n) { if (n == 1) return 2; }'],
  ['c', 'void f(int n) { while (n--); g(); }', 'void f(int n) { while (n--) g(); }'],
  ['c', 'float f(int a) { return a / 2; }', 'float f(int a) { return a * 1.0 / 2; }'],
  ['c', 'int f(int a, int b) { return a % b; }', 'int f(int a, int b) { return b % a; }'],
  ['c', 'void f() { if (a) g(); if (b) h(); }', 'void f() { if (a) g(); else if (b) h(); }'],
  ['cpp', 'void f(int n) { while (n) { n--; g(); } }', 'void f(int n) { while (n) { n--; } g();  }'],
  ['java', 'class A { int f(int a, int b) { return a; } }', 'class A { int f(int a, int b) { return b; } }'],
])('in %s, %j can become %j', async (language, before, after) => {
  expect(await mended(language, before)).toContain(after);
});

test('"in" is negated only where the language has "not in"', async () => {
  expect(await mended('python', 'a in b')).toContain('a not in b');
  expect(await mended('javascript', 'a in b')).not.toContain('a not in b');
});

test('a name is replaced only by one of its type that is in scope', async () => {
  const source = 'int f(int a, char *b, int c) { { int d; } return a; int e; }';
  const results = (await mended('c', source)).flatMap((text) => /return (\w);/.exec(text)?.[1] ?? []);
  expect([...new Set(results)].sort()).toEqual(['a', 'c']);
});
