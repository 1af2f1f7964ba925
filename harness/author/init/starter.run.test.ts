import { expect } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import { readSourceFile } from '../../core/source/source.js';
import { openProgram } from '../../host/grading/open-program.js';
import { runOptions } from '../../host/grading/options.js';
import { parserFor } from '../../host/syntax/parser.js';
import { languageOf } from '../../languages/index.js';
import { testWith } from '../../testing/tools.js';
import { starterText } from './starter.js';

// Whatever is work says "secret", and whatever students need says "given".
const solutions = {
  python: [
    ['python3'],
    'a.py',
    `"""given one"""
import math
from typing import TypeVar
T = TypeVar('T')  # given two
LIMIT = 10
TABLE = [secret for secret in range(3)]
FIRST = TABLE[0]
# the secret total
secret = 0

class Pot:
    size: int = 3
    def pour(self, amount=LIMIT):
        # secret
        '''given three'''
        return 'secret'  # secret

class Odd:
    secret = [n for n in 'ab']

# given four
def first(items: list[T], step=1): return 'secret'  # secret
def main():
    def secret(): pass
for secret in []: print(secret)
if __name__ == '__main__':
    print('secret')
    main()
# secret()
`,
  ],
  javascript: [
    [],
    'a.js',
    `'use strict'; // given one
const fs = require('fs');
const secret = require('fs').readFileSync(0, 'utf8');
const LIMIT = 10; let secretTotal = 0;
/** given two */
const half = (n) => n / secret;
class Pot extends Array {
  size = 3; // given three
  constructor() { super(); this.secret = 1; }
  pour() { return [].map(() => secret); }
}
// given four
async function main() { secret; }
console.log(half(secret));
[1].forEach(function (secret) {});
module.exports = { half, Pot, other() { secret; } };
if (require.main === module) console.log(secret);
main();
`,
  ],
  typescript: [
    [],
    'a.ts',
    `import * as fs from 'fs'; // given one
export interface Point { x: number } // given two
type Pair = [number, number]; // given three
enum Side { Left, Right }
export const half = (n: number): number => n / secret;
// given four
export function show(point: Point): void { secret; }
const secret = half(2);
`,
  ],
  c: [
    ['cc'],
    'a.c',
    `#include <stdio.h> // given one
#define LIMIT 10 // given two
#define SECRET(secret) (secret + 1)
typedef struct { int x; } Point; /* given three */
#ifndef EXTRA
static void *none(void) { return "secret"; }
#endif
int twice(int n);
// given four
Point origin(void) { Point secret = {0}; return secret; }
int twice(int n)
{
\treturn SECRET(n);
}
int main(void) { puts("secret"); }
`,
  ],
  cpp: [
    ['c++'],
    'a.cpp',
    `// given one
using Size = int; // given two
namespace shop {
class Pot {
  const Size size; // given three
public:
  Pot(int n) : size(n) { int secret; }
  ~Pot() { int secret; }
  Pot &grow() { int secret; return *this; }
  operator bool() const { return "secret"; }
  bool operator==(const Pot &other) const { return "secret"; }
  Pot copy() const;
};
Pot Pot::copy() const { int secret = 1; return Pot(secret); }
}
// given four
template <class T> T same(T item) { T secret = item; return secret; }
auto secret = [](int n) { return n; };
int main() { return secret(0); }
`,
  ],
  java: [
    ['javac'],
    'A.java',
    `import java.util.*; // given one
public class A {
  static final int LIMIT = 10; // given two
  static final int SIZE;
  static { int secret = 1; SIZE = secret; }
  static Runnable secret = () -> {};
  enum Side { LEFT(1), RIGHT(2); final int n; Side(int n) { this.n = n + "secret".length(); } }
  interface Shape { double area(); default int corners() { return "secret".length(); } }
  record Point(int x) { Point { int secret; } }
  /** given three */
  static class Pot extends ArrayList<String> { Pot(int n) { super(n); add("secret"); } }
  // given four
  static int twice(int n) { return "secret".length(); }
  public static void main(String[] args) { secret.run(); }
}
`,
  ],
};

for (const [language, [tools, main, code]] of Object.entries(solutions))
  testWith(...tools)(`a starter in ${language} keeps what is given, lacks the work, and runs`, async () => {
    const file = await readSourceFile(textFile(main, code), languageOf(language), parserFor);
    const text = starterText(file, languageOf(language));
    expect([text.match(/.*secret.*/gi), text.match(/given \w+/g)?.length]).toEqual([null, 4]);
    const limits = { cpuSeconds: 10, memoryMiB: 512, outputKiB: 64 };
    const order = { program: { language, main, files: [] }, files: [textFile(main, text)], limits, jobs: [] };
    const runner = await openProgram(order, await runOptions({ jobs: 1 }, [], 'none'));
    const { ending } = await runner.run(createJob(), () => undefined).finally(() => runner.close());
    expect(ending).toMatchObject({ kind: 'exited', status: 0 });
  });
