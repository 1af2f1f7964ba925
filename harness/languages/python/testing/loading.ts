import { expect } from 'vitest';
import { bytesOf } from '../../../core/model/file.js';
import { moduleRunner } from '../../../core/play/module-runner.js';
import { testWith } from '../../../testing/tools.js';
import { calling, drawing, type Python, record } from './pythons.js';

const one = 'def one():\n    return 1\n';

export function testLoading(options: Python): void {
  const test = testWith(options.python);
  /** Each source takes the place of main.py for one job. */
  const callOne = (sources: string[], others: Record<string, string> = {}) =>
    record(
      options,
      { 'main.py': one, ...others },
      sources.map((source, index) => ({
        ...calling('one'),
        args: [],
        files: { 'main.py': new TextEncoder().encode(source), [`${index}.txt`]: new Uint8Array() },
      })),
    );

  test('a statement that starts the program is left out with a note, and nothing else is', async () => {
    const starts: [source: string, line: number][] = [
      [`${one}def main():\n    input()\nmain()`, 5],
      [`import sys\n${one}def play(): print(sys.argv[1])\nplay()`, 5],
      [`import sys\n${one}if len(sys.argv) < 2: sys.exit("Name a file")\nprint(sys.argv[1])`, 4],
      [`${one}def play(): open("absent.txt")\nplay()`, 4],
      [`${one}def main(): one()[0]\nmain()`, 4],
      [`a = int(input())\nb = int(input())\nprint(a / b)\n${one}`, 1],
      [`import getpass\n${one}x = 1; word = getpass.getpass()`, 4],
    ];
    const setsUp = 'found = []\ndef fill():\n    while not found: found.append(1)\nfill()\nprint("ready")\n';
    const recordings = await callOne([...starts.map(([source]) => source), `${setsUp}def one(): return found[0]`]);
    expect(recordings.map(({ returned, notes, turns }) => [returned, notes[0]?.at?.line, turns[0]?.printed])).toEqual(
      [...starts.map(([, line]) => line), undefined].map((line) => [[1], line, '']),
    );
  });

  test('a program that cannot start crashes while loading, on its line', async () => {
    const broken: [source: string, error: string, line: number][] = [
      [`import sys\nLIMIT == 5\n${one}def main(): input()\nmain()`, 'NameError', 2],
      [`import no_such_package\n${one}`, 'ModuleNotFoundError', 1],
      [`def table(): return 1 / 0\nTABLE = table()\n${one}`, 'ZeroDivisionError', 1],
      [`WORDS = open("absent.txt").read()\n${one}`, 'FileNotFoundError', 1],
      [`${one}print(1 + "a")`, 'TypeError', 3],
      [`import asks\nLIMIT == 5\n${one}`, 'NameError', 2],
    ];
    const recordings = await callOne(
      broken.map(([source]) => source),
      { 'asks.py': 'input()' },
    );
    expect(
      recordings.map(
        ({ ending }) => ending.kind === 'crash' && [ending.loading, ending.error, ending.frames.at(-1)?.line],
      ),
    ).toEqual(broken.map(([, error, line]) => [true, error, line]));
  });

  test('the docstring, circles of imports and an empty body behave as in Python', async () => {
    const recordings = await callOne(
      [
        '"""1"""\n"""2"""\ndef one(): return int(__doc__)',
        'RATE = 1\nimport shop\ndef one(): return shop.RATE',
        // This one can be run, though it cannot be imported.
        'import shop\nRATE = 1\ndef one(): return shop.RATE',
        'import asks\ndef one(): return asks.after',
        'class A:\n    def __init__(self): pass\ndef one(): return int(bool(A()))',
      ],
      { 'shop.py': 'from main import RATE', 'asks.py': 'input()\nafter = 1' },
    );
    expect(recordings.map(({ returned }) => returned)).toEqual(Array(5).fill([1]));
  });

  test('what is loaded once for all jobs is fresh in each, and gives way to its variables and files', async () => {
    const head = [
      'import sys\nfrom random import randrange\nfrom statistics import mode\nSEEN = []\nLIMIT = 1',
      'def one(first=LIMIT):\n    SEEN.append(0)\n    return [len(SEEN), first, mode([randrange(10)]), sys.path.count(sys.path[0])]',
    ].join('\n');
    const guard = '\nif __name__ == "__main__":\n    print(one(), one.__module__, "main" in sys.modules)';
    const call = { ...calling('one'), ...drawing(10, 7) };
    const own = (path: string, text: string) => ({ ...call, files: { [path]: bytesOf(text) } });
    const jobs = [
      ...[call, call, { ...call, variables: { LIMIT: 5 } }, own('statistics.py', 'def mode(items): return -1')],
      ...[own('main.py', 'def one(): return 0'), call],
    ];
    const expected = [[1, 1, 7, 1], [1, 1, 7, 1], [1, 5, 7, 1], [1, 1, -1, 1], 0, [1, 1, 7, 1]];
    for (const source of [head + guard, `${head}\nREST = "a b".split()${guard}`]) {
      const [whole, ...calls] = await record(options, { 'main.py': source }, [drawing(10, 3), ...jobs]);
      expect(whole?.turns[0]?.printed).toBe('[1, 1, 3, 1] __main__ False\n');
      expect(calls.map(({ returned }) => returned[0])).toEqual(expected);
    }
    const changedFirst = await record(options, { 'main.py': head }, jobs.slice(3));
    expect(changedFirst.map(({ returned }) => returned[0])).toEqual(expected.slice(3));
  });

  test('variables and counters reach what was loaded once, under every name', async () => {
    const two = 'LIMIT = 1\ndef two(): return LIMIT\n';
    const job = { ...calling('one'), variables: { LIMIT: 5 }, count: ['two'] };
    for (const rest of ['def one(): return two()', 'other = two\ndef one(): return other()', 'X = two()\none = two']) {
      const [changed, plain] = await record(options, { 'main.py': two + rest }, [job, calling('one')]);
      expect([changed?.returned, changed?.calls, plain?.returned, plain?.calls]).toEqual([[5], { two: 1 }, [1], {}]);
    }
  });

  test('lines that are given ahead keep their order when a stand-in reads some', async () => {
    const source = 'def ask(): pass\ndef one(): return [input(), ask(), input(), ask(), input()]';
    const reference = moduleRunner((io) => ({
      main: async () => {},
      ask: async () => (await io.ask()) + (await io.ask()),
    }));
    const lines = [...'abcdefg'];
    const job = { ...calling('one'), standIns: ['ask'], reference, inputs: lines.map((line) => ({ line })) };
    const jobs = [7, 2, 0].map((count) => ({ ...job, ahead: lines.slice(0, count) }));
    const recordings = await record(options, { 'main.py': source }, jobs);
    expect(recordings.map(({ returned }) => returned[0])).toEqual(Array(3).fill(['a', 'bc', 'd', 'ef', 'g']));
  });

  test('a top level that looks at its job, or fails, does so in each job', async () => {
    const jobs = ['a', 'b'].map((word) => ({ ...calling('one'), args: [word] }));
    const outcomes = async (source: string) =>
      (await record(options, { 'main.py': source }, jobs)).map(({ returned, ending }) =>
        ending.kind === 'crash' ? `${ending.error} ${ending.frames.at(-1)?.line}` : returned[0],
      );
    expect(await outcomes('from sys import argv\ndef one(): return argv[1]')).toEqual(['a', 'b']);
    expect(await outcomes('import sys\ndef one(word=sys.argv[1]): return word')).toEqual(['a', 'b']);
    expect(await outcomes(`${one}if __name__ == "__main__": pass\nelse: one = lambda: 2`)).toEqual([2, 2]);
    expect(await outcomes(`${one}LIMIT = ABSENT`)).toEqual(['NameError 3', 'NameError 3']);
  });

  test('the first job begins with no draw made and no line read', async () => {
    const source =
      'import random, sys\nsys.stdin.reconfigure(encoding="latin-1")\nprint(random.randrange(10), input())';
    const [first] = await record(options, { 'main.py': source }, [{ ...drawing(10, 4), inputs: [{ line: 'x' }] }]);
    expect([first?.draws.length, first?.turns.map(({ printed }) => printed)]).toEqual([1, ['', '4 x\n']]);
  });

  test('a file in a folder is reached, and can import the main one', async () => {
    const files = { 'main.py': 'RATE = 2\ninput()', 'town/shop.py': 'from main import RATE\ndef cost(): return RATE' };
    const [recording] = await record(options, files, [calling('town.shop.cost')]);
    expect(recording?.returned).toEqual([2]);
  });
}
