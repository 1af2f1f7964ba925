import { describe, expect, test } from 'vitest';
import { parserFor } from '../../host/syntax/parser.js';
import { textFile } from '../model/file.js';
import { Source } from './source.js';
import { usedFiles } from './used.js';
import { functionAt, lackOfWork, starterLinesOf } from './work.js';

const filesOf = (texts) => Object.entries(texts).map(([path, text]) => textFile(path, text));
function sourceOf(language, texts, starter = {}) {
  const program = { language, main: Object.keys(texts)[0], files: [] };
  return new Source({ program, files: filesOf(texts), repairs: [] }, filesOf(starter), parserFor);
}

describe.each([
  [
    'python',
    'main.py',
    `"""Due 24 March, é 🙂."""
import tools.text as t  # not old
@cached
def empty():
    """To do."""
    ...
def greet(name):
    print(f"Hi, {name}\\t!", ["mon", "tue"], 1_0)`,
    ['tools', 'tools/text'],
  ],
  [
    'javascript',
    'main.js',
    `// Due 24 March, é 🙂.
const t = require('./tools'); /* not old */
const empty = () => {
  // To do.
};
function greet(name) { console.log(\`Hi, \${name}\\t!\`, ['mon', 'tue'], 10); }`,
    ['./tools'],
  ],
  [
    'typescript',
    'main.ts',
    `/** Due 24 March. */
import { t } from './tools';
export function empty(): void {}
export const greet = (name: string): void => console.log(\`Hi, \${name}\\t!\`, ['mon', 'tue'], 10);`,
    ['./tools'],
  ],
  [
    'java',
    'Main.java',
    `/** Due 24 March. */
import tools.Text;
class Main { void empty() { ; /* To do. */ }
  void greet() { show("Hi, \\n\\t!", List.of("mon", "tue"), 10L); } }`,
    ['tools/Text'],
  ],
  ...['c', 'cpp'].map((language) => [
    language,
    `main.${language}`,
    `#include "tools.h"
#define HI "Hi, \\n\\t!" // Due 24 March.
int *empty(void) { ; /* To do. */ }
void greet(void) { const char *days[] = {"mon", "tue"}; show(10u); }`,
    ['tools.h'],
  ]),
])('%s', (language, main, text, imports) => {
  const read = async () => (await sourceOf(language, { [main]: text }).own())[0];

  test('imports and definitions', async () => {
    const file = await read();
    expect(file.imports).toEqual(imports);
    const functions = file.definitions.filter(({ kind }) => kind === 'function');
    expect(functions.map(({ name, isEmpty }) => [name, isEmpty])).toEqual([
      ['empty', true],
      ['greet', false],
    ]);
    expect(functionAt([file], { file: main, line: 3 }).name).toBe('empty');
  });

  test('literals and tokens hold nothing of comments or docstrings', async () => {
    const { literals, tokens } = await read();
    expect(literals.slice(-4).map(({ value, isItem }) => [value, isItem])).toEqual([
      ['Hi, \n\t!', false],
      ['mon', true],
      ['tue', true],
      [10, false],
    ]);
    expect(JSON.stringify([literals, tokens])).not.toMatch(/March|old|To do/);
    expect(tokens.filter(({ text }) => text === 'greet')).toMatchObject([{ kind: 'name' }]);
  });
});

test.each([
  ['python', { 'a.py': '# see old\nfrom kit import b\nold = 1', 'kit/__init__.py': '', 'kit/b.py': '', 'old.py': '' }],
  ['javascript', { 'a.js': 'import "./b.js"; // old', 'b.js': 'require("./c")', 'c/index.js': '', 'old.js': '' }],
  ['java', { 'A.java': 'class A { Dog dog; /* Old */ }', 'Pets.java': 'class Dog {}', 'Old.java': 'class A {}' }],
  ['c', { 'a.c': '#include "b.h"\nint main() { f(); }', 'b.h': '', 'c.c': 'void f() {}', 'old.c': 'int main() {}' }],
])('in %s, all files are used but the old one', async (language, texts) => {
  const used = await usedFiles(sourceOf(language, texts));
  expect(used.map(({ path }) => path)).toEqual(Object.keys(texts).slice(0, -1));
});

test.each([
  ['# student-01\n"""Lab 1."""\n', 'empty'],
  ['def f(x):  # mine\n\t"""Done."""\n\tif x:\n\t\tx+=1\n\treturn x\n', 'starter'],
  ['def f(x):\n    if x:\n        x += 1\n        return x\n', undefined],
])('the work in %j', async (text, lack) => {
  const starter = { 'a.py': 'def f(x):\n    if x:\n        x += 1\n    return x\n' };
  expect(await lackOfWork(sourceOf('python', { 'a.py': text }, starter))).toBe(lack);
});

test("a line is the starter's whatever its comment and spacing", async () => {
  const own = { 'a.py': 'def f():\n  return  1 # one\ndef g():\n  if f():\n    return 1' };
  const lines = await starterLinesOf(sourceOf('python', own, { 'a.py': 'def f():\n    return 1' }));
  const each = (has) => [1, 2, 3, 4, 5].filter((line) => has({ file: 'a.py', line }));
  expect(each((at) => lines.has(at))).toEqual([1, 2, 5]);
  expect(each((at) => lines.hasInPlace(at))).toEqual([1, 2]);
  expect(each((at) => lines.hasFunction(at))).toEqual([1, 2]);
});

test('code that is nested deeply is read', async () => {
  const [file] = await sourceOf('python', { 'a.py': `x = ${'['.repeat(20_000)}7${']'.repeat(20_000)}` }).own();
  expect(file.literals).toMatchObject([{ value: 7 }]);
});
