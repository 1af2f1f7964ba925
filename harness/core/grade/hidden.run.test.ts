import fc from 'fast-check';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { casesOf, gradeFiles } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { formats, renderResult } from '../report/index.js';

const test = testWith('python3');
const solution = 'def rev(s):\n    return s[::-1]\nif __name__ == "__main__":\n    print("Reversed:", rev(input()))\n';
const step = (id, cases) => stringify({ format: 1, step: id, title: id, points: 10, cases });
const labWith = (marker, whole = 'abc') =>
  scratch({
    'assignment.yaml': stringify({
      format: 1,
      title: 'T',
      programs: [{ language: 'python', main: 'main.py' }],
      reference: { solution: 'main.py' },
      followThrough: true,
      slipCost: 1,
    }),
    'a.yaml': step('A', [
      { name: 'secret', hidden: true, call: `rev('${marker}')`, returns: [...marker].reverse().join('') },
      { name: 'open', call: "rev('abc')", returns: 'cba' },
    ]),
    'b.yaml': step('B', [
      { name: 'secret run', hidden: true, transcript: `<<${marker}>>\nReversed: ${[...marker].reverse().join('')}\n` },
      { name: 'open run', transcript: `<<${whole}>>\nReversed: ${[...whole].reverse().join('')}\n` },
    ]),
    'main.py': solution,
  });

/** Each is the body of `rev`, and tries to pass its argument on to the report. `STASH` is a path outside its own folder. */
const leaks = [
  'return int(s)',
  'raise SystemExit(s)',
  'print(s, file=sys.stderr); return s',
  'sys.exit(sum(map(ord, s)) % 250)',
  'exec(compile("\\n" * (int(s[2:]) - 1 if s[2:].isdigit() else 0) + "1 / 0", __file__, "exec"))',
  'os.system("cls"); open(s.upper() + "\\\\x.txt")',
  'return stash(s)',
  'print(stash(s)); return s[::-1]',
];
const programWith = (body, stash, label) => `import os, sys
def stash(s):
    seen = ""
    for path in ["kept.txt", "/tmp/${stash.split('/').at(-1)}.kept" if os.getcwd().startswith("/box") else "${stash}/kept"]:
        with open(path, "a+") as file:
            file.write(s); file.seek(0); seen += file.read()
    return seen
def rev(s):
    ${body}
if __name__ == "__main__":
    print("${label}", rev(input()))
`;

for (const sandbox of ['auto', 'off'])
  test(`nothing of a hidden run but its verdict is in any report, with the sandbox ${sandbox}`, async () => {
    const markers = fc.sample(fc.integer({ min: 20_000, max: 99_999 }), { seed: 16, numRuns: leaks.length });
    for (const [index, body] of leaks.entries()) {
      const number = String(markers[index]);
      const source = programWith(body, scratch(), index % 2 ? 'Reversed:' : 'reversed');
      const result = await gradeFiles(labWith(`Qz${number}`), { 'main.py': source }, { sandbox });
      expect(result.score).toBeLessThan(20);
      const secret = new RegExp(`qz|zq|${number}|${[...number].reverse().join('')}`, 'i');
      for (const format of Object.keys(formats))
        expect(
          renderResult({ ...result, durationMs: 0 }, format, { verbose: true }).replace(
            /::(stop-commands::)?[\da-f]{32}|stepgrade-test-\w{6}/g,
            '',
          ),
          `${body}, as ${format}`,
        ).not.toMatch(secret);
      expect(JSON.stringify(result)).toMatch(secret);
    }
  });

test('a shown case that fails only through what a hidden case catches is carried, and names no function', async () => {
  const source = solution.replace('s[::-1]', 's[:3][::-1]');
  const cases = casesOf(await gradeFiles(labWith('Qz12', 'abcdef'), { 'main.py': source }));
  expect(cases.map(({ status }) => status)).toEqual(['failed', 'passed', 'carried', 'carried']);
  expect(JSON.stringify(cases[3])).not.toContain('rev');
});
