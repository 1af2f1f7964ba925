import { expect, test } from 'vitest';
import { labWithSuite, resultsByName } from '../../../testing/suites.js';
import { program, wrong } from '../testing/half.js';

test('each test of node:test is a case, of which a crash or an exit costs only its own', async () => {
  const tests = `import test, { describe, it } from 'node:test';
import assert from 'node:assert/strict';
import { half } from './half';
describe('half', () => {
  it('rounds up', () => assert.equal(half(3), 2, 'Round up.'));
  for (const n of [7, 9, 0]) it('of ' + n, () => assert.equal(half(n), Math.ceil(n / 2)));
  it('named', () => {
    const got = half(5);
    half(4);
    assert.equal(got + 1, 4);
  });
  it('other', () => {
    half(4);
    assert.equal('a', 'b');
  });
  it.skip('later', () => {});
});
describe.skip('none', () => {});
const hushTable = [[100, 50]];
describe('hush group', () => {
  test('secret', () => assert.equal(half(hushTable[0][0]), 50, 'hush'));
});`;
  const lab = labWithSuite(program, { points: 6, suite: 'half.test.ts', hidden: 'secret' }, { 'half.test.ts': tests });
  const own = { 'half.ts': wrong, 'half.test.ts': '', 'package.json': '{ "type": "commonjs" }' };
  expect(await resultsByName(lab, own)).toMatchObject({
    'half > rounds up': {
      message: expect.stringMatching(/half returns 1, but it must return 2\..*Round up\./),
      trace: {},
    },
    'half > of 7': { message: expect.stringContaining('exit') },
    'half > of 9': { message: expect.stringContaining('TypeError'), location: { line: 3 } },
    'half > of 0': { status: 'passed' },
    'half > named': { evidence: { action: ['half(5)'] } },
    'half > other': { evidence: { action: ["assert.equal('a', 'b');"] } },
    'half > later': { message: expect.stringContaining('skipped') },
    'hidden test 1': { status: 'passed' },
  });
});
