import { expect, test } from 'vitest';
import { labWithSuite, resultsByName } from '../../../testing/suites.js';
import { program, wrong } from '../testing/half.js';

test.for(['vitest', '@jest/globals'])(
  "tests that import %s run with it, whatever the student's settings",
  async (name) => {
    const tests = `import { beforeAll, describe, expect, it } from '${name}';
import { half } from './half';
it('rounds up', () => {
  expect(half(3)).toBe(2);
});
describe('set up', () => {
  beforeAll(() => { half(9); });
  it('first', () => {});
});
it.skip('later', () => {});
it.each([7, 4])('of %i', (n) => { expect(half(n)).toEqual(Math.ceil(n / 2)); });`;
    const lab = labWithSuite(program, { points: 5, suite: 'half.test.ts' }, { 'half.test.ts': tests });
    const settings = Object.fromEntries(['jest', 'vitest', 'postcss'].map((tool) => [`${tool}.config.js`, 'throw 1;']));
    expect(await resultsByName(lab, { 'half.ts': wrong, 'tsconfig.json': '{', ...settings })).toMatchObject({
      'rounds up': { message: expect.stringMatching(/half returns 1, but \w+ must \w+ 2\./), trace: {} },
      'set up > first': { message: expect.stringContaining('TypeError'), location: { line: 3 } },
      later: { message: expect.stringContaining('skipped') },
      'of 7': { message: expect.stringContaining('exit') },
      'of 4': { status: 'passed' },
    });
  },
);

test('a hang under a framework is at the loop that made the most passes', async () => {
  const tests = "const { half } = require('./half');\nit('ends', () => { half(4); });";
  const lab = labWithSuite(program, { points: 1, suite: 'half.test.ts' }, { 'half.test.ts': tests });
  const source = `export function half(n: number) {
    for (let pass = 0; pass < 2; pass++)
      n++;
    while (n < 1e15)
      n++;
  }`;
  expect(await resultsByName(lab, { 'half.ts': source })).toMatchObject({ ends: { location: { line: 4 } } });
});
