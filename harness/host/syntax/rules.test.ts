import { expect, test } from 'vitest';
import { RuleChecker } from '../../core/rules/check.js';
import { parseSourceFile } from '../../core/source/source-file.js';
import { languageOf } from '../../languages/index.js';
import { loadAssignment } from '../files/load-assignment.js';
import { parserFor } from './parser.js';

const grammars = ['python', 'javascript', 'typescript', 'c', 'cpp', 'java'];
const parsers = Object.fromEntries(await Promise.all(grammars.map(async (name) => [name, await parserFor(name)])));

const file = (text, language) => [parseSourceFile('main', text, languageOf(language).syntax, parsers[language])];
const lines = (rule, source, language = 'python', starter = '') =>
  new RuleChecker(language, file(source, language), file(starter, language)).check(rule).map(({ at }) => at?.line);

test.each([
  ['header-comment', '# Me\nx = 1', '#!/usr/bin/python\nx = 1', [1]],
  ['docstrings', 'def f():\n    # why\n    """Do."""', 'x = 1\ndef f():\n    # Do.\n    pass', [2]],
  [
    'snake-case',
    'LIMIT = 1\ndef f(a_b):\n    c = Pet(LIMIT)',
    'def getIt():\n    pass\ndef f(A):\n    for myItem in A: pass',
    [1, 3, 4],
  ],
  ['verb-names', 'def play_round(): pass\ndef main(): pass', 'def helper(): pass', [1]],
  ['indents', 'if a:\n    b\nelse:\n    if c: d', 'if a:\n  b\nwhile c:\n\td', [2, 4]],
  ['operator-spaces', 'a = f(b=-1)[1:] + 2\nc: int = "x=1"', 'a=1\nb = a+ 1\nif a <b: pass', [1, 2, 3]],
  ['magic-numbers', 'LIMIT = 5 * 2\na = b[0] - 1  # 7', 'a = 7', [1]],
  ['short-functions', `def f():\n${'    a()\n\n'.repeat(30)}`, `def f():\n${'    a()\n'.repeat(31)}`, [1]],
])('style %s', (style, good, bad, at) => {
  expect([lines({ style }, good), lines({ style }, bad)]).toEqual([[], at]);
});

test('what the starter gives is exempt', () => {
  expect(lines({ style: 'magic-numbers' }, 'a = 7\nb = 8', 'python', 'a = 7')).toEqual([2]);
  const noBreak = { forbid: { python: { kind: 'break_statement' } } };
  const own = 'while a:\n\tbreak  # given\nwhile b:\n\tif c:\n\t\tbreak';
  expect(lines(noBreak, own, 'python', 'while a:\n    break')).toEqual([5]);
  expect(lines({ style: 'verb-names' }, 'def blanks(w): return w', 'python', 'def blanks(word):')).toEqual([]);
});

test.each([
  ['javascript', { pattern: 'var $A = $B' }, '// var a = 1\nvar b = "var c = 1";'],
  ['javascript', { pattern: '$("a").on($$$ALL)' }, 'f("a").on(1, 2);\n$("a").on(1, 2);'],
  ['typescript', { pattern: 'let $A: any = $B' }, 'let a: number = 1;\nlet b: any = 2;'],
  ['c', { pattern: 'return $A + $A;' }, 'int f(int a) { return a + 1;\nreturn a + a; }'],
  ['python', { pattern: 'print("😀", $A)' }, 'print("😁", 1)  # 😀😀\nprint("😀", 1)'],
  ['c', { kind: 'goto_statement' }, '/* goto */ int main() {\ngoto end; end: ; }'],
  ['cpp', { kind: 'new_expression' }, '// new\nint *a = new int;'],
  ['java', { pattern: 'System.exit($A)' }, 'class A { void f() { String s = "System.exit(1)";\nSystem.exit(1); } }'],
])('a pattern in %s matches code, and not comments or strings', (language, pattern, source) => {
  expect(lines({ forbid: { [language]: pattern }, message: 'No.' }, source, language)).toEqual([2]);
});

test('every other container than a list or tuple breaks the rule of the Guessing Game', async () => {
  const { rule } = (await loadAssignment('guessing-game')).steps[11].cases[0];
  const bad = [
    'a = {}',
    'a = {1}',
    'a = set()',
    'a = dict(b=1)',
    'a = {b: 1 for b in c}',
    'from collections import deque',
    'import collections as c',
    'a = frozenset(b)',
  ];
  expect(lines(rule, [...bad, 'a = [(1,)], f"{b}", c.set(1), reset()'].join('\n'))).toEqual(
    bad.map((_, index) => index + 1),
  );
});

test('a position is an index into the text, also after an emoji', () => {
  const source = 'a = "😀é"; total = 1';
  const { start, end } = parsers
    .python(source)
    .find({ rule: { kind: 'identifier', regex: 'total' } })
    .range();
  expect(source.slice(start.index, end.index)).toBe('total');
});

test.each([
  ['deep', `a = ${'('.repeat(3000)}{}${')'.repeat(3000)}`],
  ['long', `a = [${'1, '.repeat(5000)}{}]`],
])('a very %s expression is judged like any other', (_, source) => {
  expect(lines({ forbid: { python: { kind: 'dictionary' } }, message: 'No.' }, source)).toEqual([1]);
});

test('a rule that ast-grep refuses is named, and later rules still work', () => {
  expect(() => lines({ forbid: { python: { kind: 'loop' } } }, 'a')).toThrow(/does not accept[\s\S]*`loop` is invalid/);
  expect(lines({ forbid: { python: { kind: 'identifier' } } }, 'a')).toEqual([1]);
});
