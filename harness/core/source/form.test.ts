import { expect, test } from 'vitest';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf } from '../../languages/index.js';
import { textFile } from '../model/file.js';
import { piecesOf } from './form.js';
import { readSourceFile } from './source.js';

/** A program, the same with other names and layout, and edits that each make it another. */
const programs = {
  python: [
    'N = 3\ndef f(a, b=1):\n    for i, c in enumerate(a):\n        if c:\n            b += 1\n        b = min(b, N)\n    count = [x for x in a]\n    return a.count("s"), count\n',
    "MOST=3\ndef g(xs,n = 1,):\n  '''Doc.'''\n  for k,v in enumerate( xs ): # c\n    if v: n+=1\n    n=min(n,\n      MOST)\n  all=[y for y in xs]\n  return xs.count('s'),all\n",
    [
      ['min', 'max'],
      ['a.count', 'a.index'],
      ['        b = min', '            b = min'],
      ['(b, N)', '(i, N)'],
      ['"s"', '"t"'],
      ['+=', '-='],
    ],
  ],
  javascript: [
    'const f = (a) => { let t = 0; for (const x of a) t += Math.min(x, a.length); return "s" + t; };\nclass A { m(v) { this.w = v; return this.m(this.w); } }',
    "const g = (xs) => {\n  let sum = 0\n  for (const n of xs) /* c */ sum += Math.min(n, xs.length)\n  return 's' + sum\n}\nclass B { k(u) { this.z = u; return this.k(this.z) } }",
    [
      ['min', 'max'],
      ['length', 'size'],
      ['let', 'var'],
      ['= v', '= this'],
    ],
  ],
  typescript: [
    'function f(a: number[], b?: string): number { const t = a[0]; return t; }',
    'function g(xs:number[],s?:string):number{\nconst first=xs[0]\nreturn first}',
    [
      ['string', 'number'],
      ['return t', 'return b'],
    ],
  ],
  c: [
    '#define N 3\nstruct p { int x; };\nint f(struct p *a, char s[]) { int i, t = 0; for (i = 0; i < N; i++) t += abs(a->x); return t; }',
    '#define MOST 3\nstruct point {int across;};\nint g(struct point*q,char name[])\n{\n int k,sum=0; // c\n for(k=0;k<MOST;k++)\n  sum+=abs(q->across);\n return sum;\n}',
    [
      ['abs', 'labs'],
      ['int i', 'long i'],
      ['return t', 'return i'],
      ['<', '<='],
    ],
  ],
  cpp: [
    'int f(const std::vector<int>& a) { int t = 0; for (auto& x : a) t += x; return t + a.size(); }',
    'int g(const std::vector<int> &v){int s=0;for(auto &n:v)s+=n;\nreturn s+v.size();}',
    [
      ['size', 'front'],
      ['vector', 'list'],
    ],
  ],
  java: [
    'class A { int n; int f(String s) { int t = 0; for (char c : s.toCharArray()) t += c; return Math.min(t, this.n); } }',
    'class B {\n int most;\n int g(String text) {\n int sum=0;\n for(char k:text.toCharArray()) sum+=k;\n return Math.min(sum,this.most);}}',
    [
      ['min', 'max'],
      ['toCharArray', 'getBytes'],
      ['t += c', 't += t'],
    ],
  ],
};

async function formsIn(id, code) {
  const language = languageOf(id);
  const file = await readSourceFile(textFile(`a${language.extensions[0]}`, code), language, parserFor);
  return piecesOf([file], language.syntax).map(({ form }) => form);
}

test.each(Object.entries(programs))(
  'in %s, a form sets aside names and layout, and nothing else',
  async (id, [text, disguised, edits]) => {
    const formsOf = (code) => formsIn(id, code);
    const forms = await formsOf(text);
    expect(await formsOf(disguised)).toEqual(forms);
    for (const [before, after] of edits) expect(await formsOf(text.replace(before, after)), after).not.toEqual(forms);
  },
);

test.each([
  ['python', 'import os as @\nprint(@.sep)', true],
  ['javascript', '@: for (;;) break @;', true],
  ['javascript', 'function f() { return function @() {}; }', true],
  ['java', 'class A { void f() { @: for (;;) break @; } }', true],
  ['c', 'enum @ { A };', true],
  ['c', 'void f() { @: goto @; }', true],
  ['python', 'print("@\\n")', false],
  ['python', 'print(f"{1:@}")', false],
  ['javascript', 'f("@\\n")', false],
  ['javascript', 'f(`@\\n`)', false],
  ['java', 'class A { String s = "@\\n"; }', false],
  ['c', 'char *s = "@\\n";', false],
])('in %s, %j has one form whatever stands for @: %s', async (id, code, isSame) => {
  const [one, other] = await Promise.all(['d', 'x'].map((word) => formsIn(id, code.replaceAll('@', word))));
  expect(String(one) === String(other)).toBe(isSame);
});
