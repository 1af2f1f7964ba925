import { expect } from 'vitest';
import { tryPython, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';
import type { Python } from './pythons.js';

const sound = 'def sound():\n    return 1\n';
const quick = { limits: { cpuSeconds: 0.3, memoryMiB: 64 } };

export function testBasics(options: Python): void {
  const test = testWith(options.python);

  test('each kind of bad function has its own message and line, and costs only its own case', async () => {
    const bad: [name: string, body: string, says: RegExp, line?: number | 'next'][] = [
      ['crashes', 'return helper([])', /crashed in helper with IndexError: list index out of range/, 2],
      ['exits', 'exit()', /ends the whole program with exit/],
      ['greedy', 'input()', /waits for another line, but it must finish/],
      ['swallows', 'while True:\n        try: input()\n        except: pass', /waits for another line/, 'next'],
      ['spins', 'while True:\n        helper([1])', /loop .*never ends/],
      ['floods', 'for _ in range(10**9): print("x" * 80)', /printed far more/],
      ['hoards', 'return bytearray(2 ** 30)', /more memory than is allowed/],
      ['garbles', 'import sys; sys.stdout.buffer.write(b"\\xff\\n")', /bytes that are not UTF-8/],
      ['recurses', 'return recurses()', /RecursionError/],
    ];
    const source = `def helper(items):\n    return items[0]\n${sound}${bad.map(([name, body]) => `def ${name}():\n    ${body}\n`).join('')}`;
    const cases = await tryPython(
      source,
      [...bad.map(([name]) => name), 'sound'].map((name) => ({ call: `${name}()`, returns: 1 })),
      options,
      quick,
    );
    expect(cases.map(verdictOf)).toEqual([...bad.map(([, , says]) => expect.stringMatching(says)), 'passed']);
    const bodyOf = (name: string): number => source.split('\n').indexOf(`def ${name}():`) + 2;
    const lines = bad.map(([name, , , line]) => (line === 'next' ? bodyOf(name) + 1 : (line ?? bodyOf(name))));
    expect(cases.slice(0, -1).map(({ location }) => location?.line)).toEqual(lines);
    expect(cases[0]?.evidence?.places?.map(({ message }) => message)).toEqual(['in crashes', 'in helper']);
  });

  test('time that is up after some repeats is not blamed on one call', async () => {
    const source = `import random\ndef roll():\n    face = random.randint(1, 6)\n    while face == 3: pass\n    return face`;
    const [item] = await tryPython(source, [{ call: 'roll()', outcomes: [1, 2, 3, 4, 5, 6] }], options, quick);
    expect(item?.message).toMatch(/^This case calls roll 128 times, and the time was up/);
  });

  test('a syntax error has its line, and an empty file says so', async () => {
    const [broken] = await tryPython(`${sound}if True print()\n`, [{ call: 'sound()' }], options);
    expect([broken?.message, broken?.location]).toEqual([
      expect.stringContaining('syntax error on line 3'),
      { file: 'main.py', line: 3, source: 'if True print()' },
    ]);
    expect((await tryPython('# to do\n', [{}], options))[0]?.message).toMatch(/no code/);
    expect((await tryPython('x = 1\0', [{}], options))[0]?.message).toMatch(/syntax error/);
  });

  test('functions are graded even if the top level starts a game, or crashes', async () => {
    for (const top of [
      'def main():\n    input()\nmain()\n',
      'name = input()\nprint(name)\n',
      'import sys\nopen(sys.argv[1])\n',
      'while True:\n    try: input()\n    except: pass\n',
    ]) {
      expect((await tryPython(top + sound, [{ call: 'sound()', returns: 1 }], options)).map(verdictOf), top).toEqual([
        'passed',
      ]);
    }
  });

  test('variables replace what the top level assigns, and each case starts fresh', async () => {
    const source = 'LIMIT = 5\nTWICE = 2 * LIMIT\nseen = []\ndef note():\n    seen.append(TWICE)\nprint(TWICE)\n';
    const call = { call: 'note()', variables: { LIMIT: 2 }, after: { seen: [4] } };
    expect(
      (await tryPython(source, [call, call, call, { variables: { LIMIT: 3 }, transcript: '6\n' }], options)).map(
        verdictOf,
      ),
    ).toEqual(Array(4).fill('passed'));
  });

  test('usual ways to start, print and end behave as in a terminal', async () => {
    const programs: [source: string, transcript: string][] = [
      [
        'import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")\nprint(input("é? "))',
        'é? <<a>>\na\n',
      ],
      [
        'import sys\nsys.stdout.reconfigure(encoding="utf-8")\nfor line in sys.stdin:\n    print(line, end=""); break',
        '<<a>>\na\n',
      ],
      ['import os\nprint("a"); os.system("echo b"); print("c")', 'a\nb\nc\n'],
      ['print("? ", end="")\nprint(open(0).readline(), end="")', '? <<a>>\na\n'],
      [
        'import atexit, threading\natexit.register(print, "last")\nthreading.Thread(target=print, args=["first"]).start()',
        'first\nlast\n',
      ],
      ['from __future__ import annotations\ndef f(x: Unknown): ...\nprint(__name__)', '__main__\n'],
      ['import time\nstart = time.time()\ntime.sleep(100)\nprint(time.time() - start >= 100)', 'True\n'],
    ];
    for (const [source, transcript] of programs)
      expect((await tryPython(source, [{ transcript }], options)).map(verdictOf), source).toEqual(['passed']);
  });
}
