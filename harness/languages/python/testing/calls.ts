import { expect } from 'vitest';
import type { Value } from '../../../core/model/value.js';
import { assignmentWith, casesOf, gradeFiles, tryPython, verdictOf } from '../../../testing/programs.js';
import { testWith } from '../../../testing/tools.js';
import { calling, type Python, record } from './pythons.js';

const pot = `class Spilt(ValueError): pass
class Pot:
    def __init__(self, size=1): self.size = size
    def __len__(self): return self.size
    def pour(self, amount):
        if amount > self.size: raise Spilt("too much")
        self.size -= amount
rev = int
`;

export function testCalls(options: Python): void {
  const test = testWith(options.python);

  test('values of every kind are sent, and those with a form are taken back', async () => {
    const values: [string, Value][] = [
      ['10 ** 5000', { $int: `1${'0'.repeat(5000)}` }],
      ['(2.0, float("-inf"), 0.5)', { $tuple: [{ $float: '2.0' }, { $float: '-inf' }, 0.5] }],
      ['{(1, 2): {3}}', { $map: [[{ $tuple: [1, 2] }, { $set: [3] }]] }],
      ['Point(1)', { $object: 'Point', fields: { x: 1 } }],
      ['Suit.HEARTS', { $object: 'Suit', fields: { name: 'HEARTS' } }],
      ['datetime.date(2031, 3, 4)', { $object: 'date', fields: { text: '2031-03-04' } }],
    ];
    const source = `import datetime, enum
class Point:
    __slots__ = ("x",)
    def __init__(self, x): self.x = x
    def __eq__(self, other): return self.x == other.x
class Suit(enum.Enum): HEARTS = 1
def values(): return [${values.map(([text]) => text)}]
def same(given): return given == values()
def odd():
    loop = []
    loop.append(loop)
    return [loop, len]
def huge(): return "x" * 5_000_000`;
    const wire = values.map(([, value]) => value);
    const back = { call: [{ callee: 'same', args: [{ value: wire }] }] };
    const recordings = await record(options, { 'main.py': source }, [
      calling('values'),
      back,
      calling('odd'),
      calling('huge'),
    ]);
    const other = (name: string): unknown => ({ $other: name, text: expect.any(String) });
    expect(recordings.map(({ returned }) => returned[0])).toEqual([
      wire,
      true,
      [[other('list')], other('builtin_function_or_method')],
      other('str'),
    ]);
  });

  test("len and base classes work, and what does not fit a class or is not the program's own fails", async () => {
    const stages = [
      { call: 'p = Pot(2)\nlen(p)', returns: 2 },
      { call: 'p.pour(9)', raises: 'ValueError' },
    ];
    const wrong = [
      { call: 'Pot(1, 2)', raises: 'TypeError' },
      { call: 'Pot(big=1)' },
      { call: 'sum([1])', returns: 1 },
      { call: "rev('a')" },
    ];
    expect((await tryPython(pot, [{ stages }, ...wrong], options)).map(verdictOf)).toEqual([
      'passed',
      expect.stringMatching(/^failed.*must take 2/),
      expect.stringMatching(/^failed.*keyword argument 'big'/),
      expect.stringMatching(/^failed.*no function named sum/),
      expect.stringMatching(/^failed.*ValueError/),
    ]);
  });

  test("the program's own function comes before a built-in, and no built-in stands in for one that it lacks", async () => {
    const cases = [
      { call: 'xs = data.load()\nmax(xs)', returns: 1 },
      { call: 'xs = data.load()\nlen(xs)', returns: 2 },
      { call: 'xs = [1, 5]\nmin(xs)', returns: 1 },
    ];
    const files = { 'main.py': 'def max(xs): return xs[0]', 'data.py': 'def load(): return [1, 5]' };
    const result = await gradeFiles(assignmentWith({ language: 'python', main: 'main.py' }, cases), files, options);
    expect(casesOf(result).map(verdictOf)).toEqual([
      'passed',
      'passed',
      expect.stringContaining('no function named min'),
    ]);
  });

  test('a declared encoding is honoured', async () => {
    const source = Buffer.from('# coding: cp1251\nprint("\xe4\xe0")\n', 'latin1');
    const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [{ transcript: 'да\n' }]);
    expect(casesOf(await gradeFiles(assignment, { 'main.py': source }, options)).map(verdictOf)).toEqual(['passed']);
  });
}
