import { expect } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import { typing } from '../../testing/shell-program.js';
import { testWith } from '../../testing/tools.js';
import { openProgram } from '../grading/open-program.js';
import { runOptions } from '../grading/options.js';

const test = testWith('bwrap', 'python3');
const count = 12;
const odd = 6;

/** Calls `f(0)` to `f(11)` at once, with two lines to type in each. */
async function recordings(source, aheadIsAll, cpuSeconds = 5) {
  const order = {
    program: { language: 'python', main: 'main.py', files: [] },
    files: [textFile('main.py', source), textFile('data.txt', 'given')],
    limits: { cpuSeconds, memoryMiB: 512, outputKiB: 64 },
    jobs: [],
  };
  const runner = await openProgram(order, await runOptions({ jobs: 1 }, []));
  const runs = Array.from({ length: count }, (_, value) =>
    runner.run(
      createJob({ call: [{ callee: 'f', args: [{ value }] }], ahead: ['a', 'b'], aheadIsAll }),
      typing({ line: 'a' }, { line: 'b' }),
    ),
  );
  return Promise.all(runs).finally(() => runner.close());
}

const once = (deed, otherwise = 'return input() + str(n)', head = '') =>
  `${head}\ndef f(n):\n    if n == ${odd}:\n        ${deed}\n    ${otherwise}\n`;

test('after the first, jobs that need no answer are run in batches', async () => {
  const source = 'import sys\ndef f(n): return sys.modules["stepgrade_hook.wire"].unattended';
  // Under this limit no job is too slow for a batch, however busy the machine is.
  const wereBatched = async (aheadIsAll) =>
    (await recordings(source, aheadIsAll, 600)).map(({ returned }) => returned[0]);
  expect(await wereBatched(true)).toEqual([false, ...Array(count - 1).fill(true)]);
  expect(await wereBatched(false)).toEqual(Array(count).fill(false));
});

const deeds = [
  ['prints and reads', 'print("é", input())'],
  ['reads once too often', 'input(); input(); input("more")'],
  ['writes to standard error', 'print("oh", file=sys.stderr)'],
  ['exits', 'sys.exit("no")'],
  ['crashes', 'open(os.getcwd() + "/absent")'],
  ['is killed', 'os.kill(os.getpid(), 11)'],
  ['ends its parent', 'os.kill(os.getppid(), 9); os.read(0, 1)'],
  ['reads round the hook', 'return [input(), os.read(0, 9).decode()]'],
  ['prints too much', 'print("x" * 70000)'],
  ['prints for ever', 'for _ in range(10 ** 7): print("again")'],
  ['prints bytes that are no text', 'sys.stdout.buffer.write(b"\\xff.")'],
  ['is slow', 'sum(range(2 * 10 ** 7))'],
  ['asks for too much memory', 'bytearray(2 ** 32)'],
];

for (const [what, deed] of deeds)
  test(`a job that ${what} has the same recording in a batch, and so have the others`, async () => {
    const source = once(deed, undefined, 'import os, sys');
    // What a program does once its parent is gone depends on how soon it is ended.
    const settled = (all) => (what === 'ends its parent' ? all.with(odd, all[odd].ending.kind) : all);
    expect(settled(await recordings(source, true))).toEqual(settled(await recordings(source, false)));
  });

test('a job that hangs gets its whole time, and a statement that starts the program is left out', async () => {
  const source = `${once('for _ in range(10 ** 10): pass')}input()`;
  const all = await recordings(source, true, 0.3);
  expect(all).toEqual(await recordings(source, false, 0.3));
  expect(all.map(({ ending }) => ending.kind)).toEqual(Array(count).fill('returned').with(odd, 'limit'));
});

const seen = 'return [sorted(os.listdir()), os.listdir("/tmp").count("left"), open("data.txt").read()]';
const clean = [['data.txt', 'main.py'], 0, 'given'];

const leavings = [
  ['a file that an earlier one made', 'open("new", "w"); return', seen, clean],
  ['a temporary file of an earlier one', 'open("/tmp/left", "w"); return', seen, clean],
  ['a file that an earlier one changed', 'open("data.txt", "w").write("other"); return', seen, clean],
  [
    'a file, even if it would remove it',
    'open("new", "w"); return',
    'return os.path.exists("new") and [os.remove("new")]',
    false,
  ],
  [
    'a process, even if it would end it',
    'return subprocess.Popen(["sleep", "9"], start_new_session=True) and None',
    'return [os.kill(int(id), 9) for id in os.listdir("/proc") if id.isdigit() and 2 < int(id) < os.getpid()]',
    [],
  ],
];

for (const [what, deed, look, expected] of leavings)
  test(`no job meets ${what}`, async () => {
    const all = await recordings(once(deed, look, 'import os, subprocess'), true);
    expect(all.map(({ returned }) => returned[0])).toEqual(Array(count).fill(expected).with(odd, null));
  });
