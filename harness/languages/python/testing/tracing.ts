import { expect } from 'vitest';
import { bytesOf } from '../../../core/model/file.js';
import type { Recording } from '../../../core/model/recording.js';
import type { Trace, TraceStep } from '../../../core/model/trace.js';
import { readBy, traceOf } from '../../../core/trace/steps.js';
import { testWith } from '../../../testing/tools.js';
import { calling, type Python, printedBy, type Run, record } from './pythons.js';

const whole = { first: 1000, resume: 1000, most: 1000 };
const brief = ({ line, kind }: TraceStep): string => (kind === 'line' ? `${line}` : `${line}:${kind}`);
const outline = ({ steps }: Trace): string => steps.map(brief).join(' ');

/** Traces, and loops that are stuck. */
export function testTracing(options: Python): void {
  const test = testWith(options.python);
  const runEach = (runs: [source: string, run?: Run][], files = {}): Promise<Recording[]> =>
    record(
      options,
      { 'main.py': '', ...files },
      runs.map(([source, run]) => ({ ...run, files: { 'main.py': bytesOf(source) } })),
    );
  const traceEach = async (runs: [source: string, run?: Run][], files = {}): Promise<Trace[]> => {
    const traced = runs.map(([source, run]): [string, Run] => [source, { trace: whole, ...run }]);
    return (await runEach(traced, files)).map((recording) => traceOf(recording) as Trace);
  };

  test('a trace has one step for each statement, call, return and throw of the own code', async () => {
    const traces = await traceEach(
      [
        ['a = [\n  n for n in range(3)\n]\nb = sorted(a, key=lambda n: -n)'],
        ['def f():\n  if 0 > len(""):\n    return 1\n  x = 2', calling('f')],
        ['def f():\n  return\nf()'],
        ['def f():\n  int("x")\ntry:\n  f()\nexcept ValueError:\n  x = 1'],
        ['def g():\n  yield 1\nfor n in g():\n  x = n'],
        ['import sys\nsys.exit()\nx = 1'],
        ['import tools\nx = tools.twice(2)'],
        ['x = 1\ny = x', { variables: { x: 5 } }],
      ],
      { '+tools.py': 'def twice(n):\n  secret = 2 * n\n  return secret' },
    );
    expect(traces.map(outline)).toEqual([
      '1 4',
      '1:call 2 4 4:end',
      '1 1:call 2:return 3',
      '1 3 1:call 2:throw 4:throw 5 6',
      expect.stringMatching(/^1 1:call 2:return 3 4 2:call 2:end 3$/),
      '1 2:stop',
      '1 2',
      '1 2',
    ]);
    expect(traces[3]?.steps[3]?.thrown).toEqual({ error: 'ValueError', message: expect.stringContaining("'x'") });
    expect(traces[7]?.steps[1]?.variables.y?.value).toBe(5);
  });

  test('a value is shown without running any code of the program', async () => {
    const source = `class Loud:
  def __init__(self): self.size = [1.0]
  def __repr__(self): print("repr")
  def __getattr__(self, name): print("getattr")
  def __eq__(self, other): print("eq")
class Pile(list):
  def __iter__(self): print("iter")
  def __len__(self): print("len")
a, b, c, d = Loud(), Pile([1]), iter([1, 2]), 10 ** 5000
e = f = [(1,), {"k": None}, set()]
g = "x" * 500
e.append(e)
print(next(c), input("? "))`;
    const [trace] = (await traceEach([[source, { inputs: [{ line: 'hi' }] }]])) as [Trace];
    expect(trace.turns).toEqual([{ printed: '? ', typed: 'hi' }, { printed: '1 hi\n' }]);
    expect(readBy(trace, trace.steps.length - 1)).toEqual(['hi']);
    const { variables, printed } = trace.steps.at(-1) as TraceStep;
    expect(printed).toBe(7);
    expect(variables).toMatchObject({
      a: { text: 'Loud(size=[1.0])', value: { $object: 'Loud', fields: { size: [{ $float: '1.0' }] } } },
      b: { text: '[1]', type: 'Pile', length: 1 },
      c: { text: '<list_iterator>' },
      d: { text: '<a very large int>' },
      e: { text: "[(1,), {'k': None}, set(), ...]", id: variables.f?.id },
      g: { length: 500 },
    });
  });

  test('a long run is counted where it is not told, and left at its bound', async () => {
    const source = 'n = 0\nfor i in range(100):\n  n += i\ninput()';
    const [long, cut, deep] = (await traceEach([
      [source, { trace: { first: 4, resume: 200, most: 1000 } }],
      [source, { trace: { first: 4, resume: 50, most: 50 } }],
      ['def f():\n  f()\nf()', { trace: { first: 4, resume: 9000, most: 9000 } }],
    ])) as [Trace, Trace, Trace];
    expect(outline(long)).toBe('1 2 3 3 2 4:stop');
    expect(long.steps[3]).toMatchObject({ gap: { steps: 196 }, variables: { n: { value: 4950 } } });
    expect(long.counts).toEqual({ 'main.py': { 1: 1, 2: 101, 3: 100, 4: 1 } });
    expect([long.cut, cut.cut, deep.cut]).toEqual([undefined, true, true]);
  });

  test('a loop that comes back to the very same state is stopped, with what never changes', async () => {
    const recordings = await runEach([
      ['i, n = 0, 3\nwhile i < n:\n  j = i + 1'],
      ['n = int(input())\nwhile n != 5:\n  if n > 5:\n    n = int(input())', { inputs: [{ line: '2' }] }],
      ['def odd(n): return n % 2\nk = [1]\nwhile True:\n  for x in k:\n    if not odd(x):\n      exit()\n  y = x'],
      ['class C:\n  def go(self):\n    self.n = 1\n    while self.n:\n      self.n = -self.n\nC().go()'],
      ['go = "y"\nwhile go == "y":\n  print("a long line of text" * 9)'],
    ]);
    const stuck = (line: number, limit: string, unchanged: Record<string, string>): object => ({
      ...{ kind: 'limit', limit, at: { file: 'main.py', line } },
      stuck: { unchanged: Object.entries(unchanged).map(([name, text]) => ({ name, text })) },
    });
    expect(recordings.map(({ ending }) => ending)).toEqual([
      stuck(2, 'cpu', { i: '0', n: '3' }),
      stuck(2, 'cpu', { n: '2' }),
      stuck(3, 'cpu', { x: '1' }),
      stuck(4, 'cpu', {}),
      stuck(2, 'output', { go: "'y'" }),
    ]);
  });

  test('a loop that only looks stuck runs to its end', async () => {
    // The printing brings on a look at once, so none of these need be slow.
    const look = 'print("." * 9000) if first else 0; first = False';
    const loops = [
      `it = iter([0] * 300 + [1])\nwhile not next(it):\n  ${look}`,
      `for _ in [0] * 300:\n  go = True\n  while go:\n    go = False\n    ${look}`,
      `go = True\nwhile go:\n  for _ in [0] * 300:\n    ${look}\n  go = False`,
      `go = True\nwhile go:\n  ${look}\n  go = not [0 for _ in [0] * 300]`,
      `import random\nwhile random.random() < 0.995:\n  ${look}`,
      `def more(seen=[]):\n  seen.append(0)\n  return len(seen) < 300\nwhile more():\n  ${look}`,
      `class C:\n  n = 0\n  def __bool__(self):\n    C.n += 1\n    return C.n < 300\nc = C()\nwhile c:\n  ${look}`,
      `def more():\n  import tools\n  return tools.more()\nwhile more():\n  ${look}`,
      `def g():\n  global first\n  while True:\n    ${look}\n    yield 0\nlist(zip(range(300), g()))`,
      `import threading\ngo = True\ndef stop():\n  global go\n  go = False\nthreading.Timer(0.05, stop).start()\nwhile go:\n  ${look}`,
      `import signal\ndef stop(*_): raise KeyError\nsignal.signal(14, stop)\nsignal.setitimer(0, 0.1)\ntry:\n  while True:\n    ${look}\nexcept KeyError: pass`,
    ];
    const recordings = await runEach(
      loops.map((loop) => [`first = True\n${loop}\nprint("over")`]),
      { '+tools.py': 'n = 0\ndef more():\n  global n\n  n += 1\n  return n < 300' },
    );
    expect(recordings.map((recording) => printedBy(recording).slice(-5))).toEqual(loops.map(() => 'over\n'));
  });
}
