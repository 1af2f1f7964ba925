import { expect, test } from 'vitest';
import { parseTemplate } from '../spec/template.js';
import { compare, find, findForbidden } from './text.js';
import { fits } from './values.js';

const green = (text) => `\x1b[32m${text}\x1b[0m`;
const near = (number) => ({ near: number, within: 0 });

test.each([
  ['Owed: 100', `Owed: ${green(100)}.`],
  ['100', '5,12,100'],
  ['100', '100, 200'],
  ['100,000', 'It is 100,000.'],
  ['10', '10.00'],
  ['10.5', '10.50'],
  ['0', '0.0'],
  ['5', 'from 3-5'],
  ['5', 'Wait...5'],
  ['e2', 'e2e4'],
  ['1.2.3', 'version 1.2.3'],
  ['2', '1\x1b[5C2'],
  ['roll', 'You rolled'],
  ['valid', 'invalid, valid'],
  ['kg', '5kg'],
  ['闰年', '这是闰年'],
  ['ถูก', 'คำตอบถูกต้อง'],
  ['win', green('win')],
  ['\x1b[32m', green('win')],
  [{ pattern: '^win$' }, green('win')],
  [{ pattern: '\\x1b\\[32m' }, green('win')],
  [near(100000), '100,000'],
  [near(1e-7), '1e-7'],
  [near(-5), '[-5]'],
  [near(-1000), 'Balance: -$1,000.00'],
  ['$5', 'Pizza-$5'],
  ['7', 'It is 09:07'],
  ['at 9:07', 'at 09:07'],
  ['0', '9:00'],
  ['2031-3-4', '2031-03-04'],
  ['0.5', 'only .5'],
  ['-0.5', '[-.50]'],
  ['🎲 6', '🎲 60, 🎲 6'],
  [near(7), '09:07'],
  [near(0.5), 'only .5'],
])('%j is found in %j', (matcher, text) => {
  expect(find(matcher, text, [])).not.toBeNull();
});

test.each([
  ['0', green('Owed: 100')],
  ['2', '\x1b[2J\x1b]0;2\x07'],
  ['100', '100,000'],
  ['000', '100,000'],
  ['1', '1e-7'],
  ['7', '1e-7'],
  ['10', '10.5'],
  ['1.0', '1.0e5'],
  ['5', '[-5]'],
  ['5', 'only .5'],
  ['1', `1${green(0)}`],
  ['valid', 'invalid'],
  ['valid', `in${green('valid')}`],
  ['верно', 'неверно'],
  ['gal', 'ille\u0301gal'],
  [{ pattern: '(?<!\\d)0' }, green('none')],
  [near(0), green('100')],
  [near(100), '100,000'],
  [near(1), '1e-7'],
  [near(1000), '-$1,000.00'],
  ['1000', '-€1000'],
  ['$5', '-$5'],
  ['7', '107'],
  ['7', '1.07'],
  ['7', '-07'],
  ['0', '07'],
  ['07', '7'],
  ['21', '0021'],
  ['1.5', '1.05'],
  ['0.5', '1.5'],
  ['0.5', '-.5'],
  ['0.5', 'Wait...5'],
  ['0.5', 'No.5'],
])('%j is not found in %j', (matcher, text) => {
  expect(find(matcher, text, [])).toBeNull();
});

test.each([
  [green('Owed: 100'), false],
  ['100,000', false],
  ['1e-0', false],
  ['Owed: 0 now', true],
])('a number between two {any} marks is whole: %j', (text, isFit) => {
  expect(compare(parseTemplate('{any}{near:0 within 0}{any}'), text, []) === undefined).toBe(isFit);
});

test.each([
  [3.313e-19, { $float: '0.0' }, false],
  [3.313e-19, -1.3e-48, false],
  [3.313e-19, 3.314e-19, false],
  [3.313e-19, 6.626e-34 * 5e14, true],
  [{ $float: '0.0' }, 0.1 + 0.2 - 0.3, true],
  [{ $float: '0.0' }, 1e-9, false],
])('a very small number: %j against %j', (expected, actual, isFit) => {
  expect([fits(expected, actual, 1), fits(expected, actual, 2)]).toEqual([isFit, isFit]);
});

test.each([
  ['not prime', 'Not prime', ['prime'], 'Not prime'],
  ['not prime', '7 is NOT  prime', [], 'NOT  prime'],
  ['not prime', 'a knot prime', [], undefined],
  ['hello world', 'HELLO WORLD', ['HELLO WORLD'], undefined],
  ['Invalid', 'That is INVALID.', [], 'INVALID'],
  ['hello', 'HELLO\nHello', ['HELLO'], 'Hello'],
  ['NO', 'Now type', [], undefined],
  ['No', 'Now type', [], 'No'],
  ['A', 'You got a B', [], undefined],
  ['7', '09:07', [], '07'],
  ['7', '09:07', ['07'], undefined],
  ['0.5', 'only .5', [], '.5'],
  ['1000', '1,000', [], '1,000'],
  ['1000', '1,000', ['1,000'], undefined],
])('never %j, in %j with shows %j, finds %j', (matcher, text, shows, found) => {
  expect(findForbidden(matcher, text, [], shows)).toBe(found);
});

test.each([
  ['100000', '$100,000.00', true],
  ['Total: $1234567.5', 'Total: $1,234,567.50', true],
  ['100000', '1,100,000', false],
  ['100000', '100,000.50', false],
  ['100000', '1,00,000', false],
  ['0.1234', '0.1,234', false],
  ['100,000', '100000', false],
])('with commas between thousands, %j in %j is %j', (matcher, text, isFound) => {
  expect(find(matcher, text, []) !== null).toBe(isFound);
});
