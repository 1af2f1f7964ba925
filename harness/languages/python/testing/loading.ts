import { expect } from 'vitest';
import { testWith } from '../../../testing/tools.js';
import { calling, type Python, record } from './pythons.js';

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

  test('a file in a folder is reached, and can import the main one', async () => {
    const files = { 'main.py': 'RATE = 2\ninput()', 'town/shop.py': 'from main import RATE\ndef cost(): return RATE' };
    const [recording] = await record(options, files, [calling('town.shop.cost')]);
    expect(recording?.returned).toEqual([2]);
  });
}
