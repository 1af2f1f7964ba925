import { expect } from 'vitest';
import type { Input, Recording } from '../../../core/model/recording.js';
import { testWith } from '../../../testing/tools.js';
import { drawing, type Python, printedBy, type Run, record } from './pythons.js';

/** What a program gets from outside: input, the date, chance and files. */
export function testWorld(options: Python): void {
  const test = testWith(options.python);
  const runEach = (
    runs: [source: string, run?: Run][],
    files: Record<string, string | Uint8Array> = {},
  ): Promise<Recording[]> =>
    record(
      options,
      { 'main.py': '', ...files },
      runs.map(([source, run]) => ({ ...run, files: { 'main.py': new TextEncoder().encode(source) } })),
    );
  const typing = (...inputs: (string | Input)[]): Run => ({
    inputs: inputs.map((input) => (typeof input === 'string' ? { line: input } : input)),
  });

  test('a read goes on after a handler of Ctrl-C, and hidden prompts and single keys are reads', async () => {
    const recordings = await runEach([
      ['import signal\nsignal.signal(2, lambda *_: print("no"))\nprint(input())', typing({ signal: 'INT' }, 'a')],
      ['from getpass import getpass\nprint(getpass("Pin: "))', typing('12')],
      ['import msvcrt, subprocess\nprint(msvcrt.getch(), repr(msvcrt.getwch()))', typing('yes', '')],
      ['import sys, tty\ntty.setcbreak(0)\nprint(sys.stdin.read(1), sys.stdin.read(1))', typing('a', 'b')],
    ]);
    expect(recordings.map(printedBy)).toEqual(['no\na\n', 'Pin: 12\n', "b'y' '\\r'\n", 'a b\n']);
  });

  test('every clock shows the date of the case, and moves on with sleep', async () => {
    const source = `import asyncio, time
from datetime import date, datetime, timezone
print(repr(date.today()), datetime.now().hour, datetime.now(timezone.utc).year, time.strftime("%F"), time.ctime()[:10])
time.sleep(43200)
asyncio.run(asyncio.sleep(43200))
print(datetime.today().day, time.localtime().tm_mday, type(datetime.now()) is datetime)`;
    const recordings = await runEach([[source, { now: Date.UTC(2031, 2, 4, 12) }]]);
    expect(recordings.map(printedBy)).toEqual(['datetime.date(2031, 3, 4) 12 2031 2031-03-04 Tue Mar  4\n5 5 True\n']);
  });

  test('a chosen seed has its usual effect, the clock as a seed has none, and the script wins', async () => {
    const seeded = (seed: string): string =>
      `import os, random, time\nrandom.seed(${seed})\nprint(random.randint(1, 1000))`;
    const unchosen = ['', 'time.time()', 'time.time_ns()', 'os.urandom(8)'];
    const [chosen, scripted, ...rest] = (
      await runEach([
        [seeded('7')],
        [seeded('7'), drawing(1000, 4)],
        ...[...unchosen, ...unchosen].map((seed): [string] => [seeded(seed)]),
      ])
    ).map(printedBy);
    expect([chosen, scripted]).toEqual(['332\n', '5\n']);
    expect(rest.slice(0, 4)).toEqual(rest.slice(4));
  });

  test('draws tell their range, and prints and reads tell their callers', async () => {
    const source = `from random import *
def show(): print(randint(5, 7), randrange(3), choice("ab"), gauss(0, 1) < 9); input()
def play(): show()
play()`;
    const [recording] = await runEach([[source, drawing(3, 0, 0, 0, 0)]]);
    expect(recording?.draws.map(({ range, low, unscripted }) => unscripted ?? [range, low])).toEqual([
      [3, 5],
      [3, 0],
      [2, undefined],
      'random.gauss',
    ]);
    const place = { line: 2, function: 'show', callers: [{ line: 3, function: 'play' }, { line: 4 }] };
    expect(recording?.turns[0]).toMatchObject({ sources: [{ at: place }], readAt: place });
  });

  test('a program written on Windows works, with a note', async () => {
    const recordings = await runEach(
      [
        ['import os\nif os.path.exists("DATA/Words.txt"): print(open("DATA/Words.txt").read())'],
        ['open("data\\\\words.txt", "a").write("!")\nprint(open("data/words.txt").read())'],
        ['from pathlib import Path\nprint(Path("old.txt").read_text())'],
        ['import os\nprint(os.system("cls"))'],
      ],
      { 'data/words.txt': 'hi', 'old.txt': Uint8Array.of(0x80, 0xe9) },
    );
    expect(recordings.map((recording) => [printedBy(recording), recording.stderr, recording.notes[0]?.code])).toEqual([
      ['hi\n', '', 'letter-case'],
      ['hi!\n', '', 'backslash'],
      ['€é\n', '', 'windows-1252'],
      ['0\n', '', 'windows-command'],
    ]);
  });

  test("a provided package is imported, and a crash in it points at the student's line", async () => {
    const files = {
      '+web/__init__.py': 'from .core import get',
      '+web/core.py': 'price = 1\ndef get(n): return price / n',
    };
    const [set, crashed] = await runEach(
      [['import web\nprint(web.get(2))', { variables: { 'web.core.price': 5 } }], ['import web\nweb.get(0)']],
      files,
    );
    expect(set && printedBy(set)).toBe('2.5\n');
    expect(crashed?.ending).toMatchObject({ error: 'ZeroDivisionError', frames: [{ file: 'main.py', line: 2 }] });
  });
}
