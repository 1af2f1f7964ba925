import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

function lab(language, main, solution, cases, files = {}) {
  const step = `format: 1\nstep: A\ntitle:   Spaced  # kept\npoints: 10\ncases:\n${cases}`;
  const cwd = scratch({
    'lab/assignment.yaml': `format: 1\ntitle: T\nprograms: [{language: ${language}, main: ${main}}]\nreference: {solution: solution}\n`,
    'lab/1.yaml': step,
    [`lab/solution/${main}`]: solution,
    ...files,
  });
  const run = (...args) => stepgrade(args, { cwd });
  const suggest = async (...args) => {
    const { stdout, stderr, status } = await run('suggest', 'lab', '--inputs', '40', '-f', 'json', ...args);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { run, suggest, step, read: () => readFileSync(join(cwd, 'lab/1.yaml'), 'utf8') };
}

testWith('python3')(
  'calls: another correct program passes, a crash is not written, and nothing is added twice',
  async () => {
    const { run, suggest, step, read } = lab(
      'python',
      'main.py',
      `def place(x, seq):
    for i, item in enumerate(seq):
        if x <= item:
            return i
    return len(seq)

def longest(words):
    best = words.pop(0)
    for word in words:
        if len(word) > len(best):
            best = word
    return best
`,
      `  - {name: a, call: 'place(42, [1, 5, 10])', returns: 3}
  - {name: b, call: 'place(3, [2, 7, 8, 20])', returns: 1}
  - {name: c, call: 'longest(["to", "banana", "fig"])', returns: banana}
  - {name: d, call: 'longest(["be", "sky", "purple", "pear"])', returns: purple}
`,
      {
        // It relies on the order, takes the last of a tie, and leaves its argument alone.
        'other/main.py':
          'from bisect import bisect_left\ndef place(x, seq): return bisect_left(seq, x)\ndef longest(words): return max(reversed(words), key=len)\n',
        'wrong/main.py':
          'def place(x, seq): return seq[0] * 0 + sum(item < x for item in seq)\ndef longest(words): return max(words, key=len)\n',
      },
    );
    const first = await suggest('--write', '--accept', 'empty,present,corners');
    expect(first.cases.flatMap(({ catches }) => catches)).toContainEqual(
      expect.objectContaining({ line: 3, after: '<' }),
    );
    expect(first.cases.some(({ hidden }) => hidden)).toBe(true);
    expect(first.survivors).toContainEqual(expect.objectContaining({ line: 10, after: '>=' }));
    expect(first.edges.map(({ id }) => id)).toContain('negative:place.x');
    expect(first.crashes).toMatchObject([{ given: 'longest([])' }]);
    const written = read();
    expect(written.startsWith(step)).toBe(true);
    expect(written).not.toContain('longest([])');
    const [second, other, wrong] = await Promise.all([
      suggest('--write', '--accept', 'empty,present,corners'),
      run('check', 'lab', 'other'),
      run('check', 'lab', 'wrong'),
    ]);
    expect([second.cases, read()]).toEqual([[], written]);
    expect([other.status, wrong.status]).toEqual([0, 1]);
  },
);

testWith('python3')(
  'the report has a shrunk case and a hang, states its budget, and repeats from its seed',
  async () => {
    const { run, step, read } = lab(
      'python',
      'main.py',
      `def high(marks):
    return len([mark for mark in marks if mark >= 80])

def halve(n):
    while n % 2 == 0:
        n //= 2
    return n
`,
      `  - {name: a, call: 'high([30, 95, 12, 88, 41])', returns: 2}
  - {name: b, call: 'high([90, 17, 55, 3])', returns: 1}
  - {name: c, call: halve(12), returns: 3}
`,
    );
    const search = () => run('suggest', 'lab', '--inputs', '40', '--seed', '7');
    const [first, second] = await Promise.all([search(), search()]);
    expect(first.stderr).toMatch(/^Making up to 80 inputs .* from seed 7…\nTrying \d+ mutants .* up to \d+ inputs…\n/);
    expect(first.stdout).toMatch(/^ {6}high\(\[(\d+, 80|80, \d+)\]\) → [12]$/m);
    expect(first.stdout).toMatch(/never written.*\n {2}halve\(0\) .*\n.*(loop|time)/);
    expect(first.stdout).toContain('stepgrade suggest lab --seed 7 --inputs 40 --write');
    expect([second.stdout, read()]).toEqual([first.stdout, step]);
  },
);

testWith('python3')('a dialogue keeps its closing line, and wording that is free stays free', async () => {
  const { run, suggest, read } = lab(
    'python',
    'main.py',
    `total = high = 0
while (mark := int(input("Mark: "))) != -1:
    total += mark
    if mark >= 80:
        high += 1
print("Total", total)
print("High marks:", high)
`,
    `  - name: a
    turns: [{type: '30'}, {type: '12'}, {type: '55'}, {type: '-1'}, {shows: ['97', '0']}]
`,
    {
      'other/main.py':
        'marks = []\nwhile (mark := int(input("Next? "))) > 0: marks.append(mark)\nprint(sum(m >= 80 for m in marks), "high, of", sum(marks))\n',
    },
  );
  const { cases, survivors } = await suggest('--write');
  expect(cases.map(({ given }) => given).join()).toContain('<<80>>');
  expect(survivors.filter(({ kind }) => kind !== 'changed text')).toEqual([]);
  expect(read()).not.toMatch(/transcript|Total/);
  expect((await run('check', 'lab', 'other')).status).toBe(0);
});

testWith('python3')('typed lines that tie are left out, though the only example reads the same backwards', async () => {
  const { suggest } = lab(
    'python',
    'main.py',
    'all = []\nwhile (line := input("? ")) != "done":\n    all.append(int(line))\nprint(max(all, key=all.count))\n',
    `  - {name: a, transcript: "? <<70>>\\n? <<40>>\\n? <<70>>\\n? <<done>>\\n70\\n"}\n`,
  );
  const { edges, crashes } = await suggest();
  expect(edges.length).toBeGreaterThan(2);
  for (const { given, gives } of edges) {
    const numbers = given.match(/-?\d+/g);
    const count = (number) => numbers.filter((other) => other === number).length;
    const answer = JSON.parse(gives);
    expect(numbers.filter((number) => number !== answer && count(number) >= count(answer))).toEqual([]);
  }
  expect(crashes).toMatchObject([{ given: '<<done>>' }]);
});

testWith('python3')('a tie that the solution breaks by value is left out too', async () => {
  const { run, suggest } = lab(
    'python',
    'main.py',
    'def commonest(items):\n    return max(sorted(items), key=items.count)\n',
    `  - {name: a, call: 'commonest([70, 40, 70])', returns: 70}\n  - {name: b, call: 'commonest([9, 3, 3, 5])', returns: 3}\n`,
    { 'other/main.py': 'def commonest(items):\n    return max(sorted(items, reverse=True), key=items.count)\n' },
  );
  expect((await suggest('--write', '--accept', 'all')).cases.length).toBeGreaterThan(1);
  expect((await run('check', 'lab', 'other')).status).toBe(0);
});

testWith('python3')('a solution that reads all its input at once gets as many lines as the examples have', async () => {
  const given = async (input) => {
    const source = 'import sys\nmark = int(sys.stdin.read().split()[0])\nprint(mark >= 50)\n';
    const cases = `  - {name: a, stdin: ${JSON.stringify(input)}, transcript: "True\\n"}\n`;
    const found = await lab('python', 'main.py', source, cases).suggest('--accept', 'corners');
    return [...new Set(found.cases.map((each) => each.given.split(' ').length))];
  };
  expect(await Promise.all(['70\n', '70\n20\n90\n60\n'].map(given))).toEqual([[1], [4]]);
});

testWith('python3')('a printed float may have rounding noise, in the solution or in another program', async () => {
  const program = (share) => `pay = int(input("Pay: "))\nprint("Tax:", pay * ${share} if pay < 30 else 4.5)\n`;
  const { run, suggest, read } = lab(
    'python',
    'main.py',
    program('0.1'),
    `  - {name: a, transcript: "Pay: <<5>>\\nTax: 0.5\\n"}\n  - {name: b, transcript: "Pay: <<40>>\\nTax: 4.5\\n"}\n`,
    { 'other/main.py': program('10 / 100') },
  );
  // Only 29 shows that the bound is not 29, and 29 * 0.1 is 2.9000000000000004.
  expect((await suggest('--write')).survivors).toEqual([]);
  expect(read()).toContain('Tax: {near:2.9 within 1e-9}');
  expect(read()).toContain('Tax: {near:4.5 within 1e-9}');
  expect((await run('check', 'lab', 'other')).status).toBe(0);
});

testWith('python3')('an answer that is halfway between two roundings is left out', async () => {
  const { suggest } = lab(
    'python',
    'main.py',
    'def tip(bill):\n    return round(bill * 0.15, 2) if bill >= 10.1 else 1.0\n',
    `  - {name: a, call: tip(20.4), returns: 3.06}\n  - {name: b, call: tip(3.2), returns: 1.0}\n`,
  );
  // Only 10.1 would catch it, and its tip is 1.515.
  expect((await suggest()).survivors).toContainEqual(expect.objectContaining({ before: '>=', after: '>' }));
});

test('the constants of a comparison, and their neighbours, catch every mutant of it', async () => {
  const { suggest } = lab(
    'typescript',
    'main.ts',
    'export function passes(mark: number): boolean {\n  return mark >= 50;\n}\n',
    `  - {name: a, call: passes(72), returns: true}\n  - {name: b, call: passes(13), returns: false}\n`,
  );
  const { cases, survivors, mutants, caught } = await suggest();
  expect(cases.map(({ given, gives }) => `${given} ${gives}`)).toEqual(['passes(50) true', 'passes(49) false']);
  expect(cases.map(({ name }) => name)).toEqual(['mark is 50', 'mark is at a boundary']);
  expect([mutants, caught, survivors]).toEqual([5, 2, []]);
});

testWith('cc')('a first line stays the count of what follows, and input keeps its lack of a last newline', async () => {
  const { suggest, read } = lab(
    'c',
    'main.c',
    '#include <stdio.h>\nint main(void) {\n  int n, x, k = 0;\n  scanf("%d", &n);\n  while (n--) {\n    scanf("%d", &x);\n    k += x >= 50;\n  }\n  printf("%d\\n", k);\n}\n',
    `  - {name: a, stdin: {exactly: "4\\n40 70 60 13"}, transcript: "2\\n"}\n`,
  );
  const { cases } = await suggest('--write');
  expect(cases.length).toBeGreaterThan(0);
  for (const { given } of cases) {
    const [count, ...numbers] = given.match(/\d+/g).map(Number);
    expect(numbers).toHaveLength(count);
  }
  expect(read()).not.toMatch(/stdin: [^{\n]/);
});
