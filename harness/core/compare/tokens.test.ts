import { expect, test } from 'vitest';
import { assignmentOf, gradeInMemory } from '../../testing/in-memory.js';
import { compareTokens } from './tokens.js';

test.each([
  ['1 2\n3\n', '  1\n2\t3', {}, true],
  ['', '\n', {}, true],
  ['1 2', '12', {}, false],
  ['1 2', '1 2 3', {}, false],
  ['1 2', '1', {}, false],
  ['yes', 'YES', {}, false],
  ['2', '2.0', {}, false],
  ['200', '2.0e2', { within: 0 }, true],
  ['1.5 cm', '1.59 cm', { within: 0.1 }, true],
  ['1.5 cm', '1.61 cm', { within: 0.1 }, false],
  ['1000', '1009', { within: 0.1, relative: 0.01 }, true],
  ['0', '0.001', { relative: 0.5 }, false],
  ['1.5', '1.5cm', { within: 1 }, false],
  ['1.5', 'nan', { within: 1 }, false],
  ['1 2\n', '1.0 2\n', { within: 0, spacing: true }, true],
  ['1 2\n', '1 2', { spacing: true }, false],
])('%j against %j with %j', (wanted, printed, rules, fits) => {
  expect(compareTokens(wanted, printed, rules, []) === undefined).toBe(fits);
});

test('a difference shows only what is wrong', () => {
  expect(compareTokens('Yes 1.0\n2\n3\n', 'YES   1 9 3', { within: 0 }, ['case'])).toEqual({
    expected: 'YES   1 2 3',
    actual: 'YES   1 9 3',
    offset: 8,
  });
  expect(compareTokens('1\n2\n3\n', '1 2', {}, [])?.expected).toBe('1 2\n3\n');
});

test('a spec asks for tokens, or lets the surrounding space go', async () => {
  const cases = [
    { transcript: 'a 2', tokens: { within: 0.5 } },
    { transcript: 'a 2', tokens: true },
    { transcript: 'a  2.25', ignore: ['surrounding-space'] },
    { transcript: 'a 2.25', ignore: ['surrounding-space'] },
  ];
  const { steps } = await gradeInMemory(assignmentOf([{ cases }]), (io) => ({ main: () => io.print('\n a  2.25\n') }));
  expect(steps[0].cases.map(({ status }) => status)).toEqual(['passed', 'failed', 'passed', 'failed']);
  expect(() => assignmentOf([{ cases: [{ transcript: '{any}', tokens: true }] }])).toThrow('no wildcard');
});

test('a number at the bound of its tolerance is within it', () => {
  const fits = (printed) => compareTokens('1.10', printed, { within: 0.01 }, []) === undefined;
  expect(['1.09', '1.11', '1.089', 'nan'].map(fits)).toEqual([true, true, false, false]);
});
