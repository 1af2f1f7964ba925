import { expect, test } from 'vitest';
import { compare } from '../../compare/text.js';
import { createRecording } from '../../model/recording.js';
import { parseCall } from '../../spec/statements.js';
import { parseTranscript } from '../../spec/template.js';
import { sentenceFor } from '../findings.js';

const words = { null: 'None', true: 'True', false: 'False' };

function messageFor(finding, script = {}, recording = {}) {
  const failed = {
    finding,
    script: { call: parseCall('f()'), draws: [], turns: [], ignore: [], ...script },
    recording: { ...createRecording({ kind: 'returned' }), ...recording },
    earlier: [],
  };
  return sentenceFor(failed, { words }).message;
}

const output = (expected, actual, turn = 0) => ({
  kind: 'output',
  turn,
  specTurn: turn,
  ...compare([expected], actual, []),
});

test.each([
  ['Guess:\t', 'Guess: ', 'The output has a space where a tab (\\t) belongs, after "Guess:".'],
  ['a b', 'a\tb', 'The output has a tab (\\t) where a space belongs, after "a".'],
  ['Name: ', 'Name:', 'The output lacks a space after "Name:".'],
  ['Hi\n', ' Hi\n', 'The output has an extra space before "Hi".'],
  ['Hi\n', 'Hi \n', 'The output has an extra space after "Hi".'],
  ['a\n\nb\n', 'a\nb\n', 'The output lacks a blank line before "b".'],
  ['a\n', 'a\n\n', 'The output has an extra blank line after "a".'],
  ['Name? ', 'Name? \n', 'The output has an extra newline after "Name?"'],
  ['Bye\n', 'Bye', 'The output lacks a newline after "Bye".'],
  ['**\n *\n', '* \n**\n', expect.not.stringMatching(/newline|space/)],
  ['You win\n', 'You Win\n', 'The output differs in capital and small letters: "You Win" should be "You win".'],
  ['Bye, all\n', 'Bye all\n', 'The output differs in punctuation: "Bye all" should be "Bye, all".'],
  ['a\nb\nc\n', 'a\nc\n', 'The output lacks the line "b".'],
  ['a\n', 'DEBUG 3\na\n', 'The output has a line that does not belong there: "DEBUG 3".'],
  ['a\nb\n', 'a\na\nb\n', expect.stringContaining('repeats the line "a"')],
  ['a\nb\n', 'b\na\n', 'The output has its lines in the wrong order: "a" must come before "b".'],
  ['Welcome\n', 'Welcom\n', 'The output has a wrong line: "Welcom" should be "Welcome".'],
  ['Hi\n', '\x1b[1mHi\n', expect.stringContaining('codes for colour')],
  ['Higher\n', 'Too low\n', 'At the start, f prints "Too low" where "Higher" belongs.'],
])('%j printed as %j', (expected, actual, message) => {
  expect(messageFor(output(expected, actual))).toEqual(message);
});

test.each([
  ['Total: 5\n', 'Total: -5\n'],
  ['Total: 1.5\n', 'Total: 15\n'],
])('a wrong number is not called punctuation: %j', (expected, actual) => {
  expect(messageFor(output(expected, actual))).toMatch(/has a wrong line/);
});

test.each([
  [[1], { $tuple: [1] }, 'f returns a tuple, but it must return a list.'],
  [3, '3', 'f returns a string, but it must return a whole number.'],
  [false, null, 'f returns nothing (None), but it must return False.'],
  [['a'], ['a', ''], "The list that f returns has an extra item at the end: ''."],
  [[2, 3], [2], 'The list that f returns stops too soon: 3 must come next.'],
  ['a b', 'a b ', 'The string that f returns has an extra space after "a b".'],
  [1, 2, 'f returns 2, but it must return 1.'],
])('%j returned as %j', (expected, actual, message) => {
  expect(messageFor({ kind: 'returned', expected, actual })).toBe(message);
});

test('a result printed in place of returned, but not any other print', () => {
  expect(messageFor(output('', "['_']\n"), { returns: ['_'] }, { returned: [null] })).toMatch(/^f prints its result/);
  expect(messageFor(output('', 'hello\n'), { returns: ['_'] }, { returned: [null] })).toMatch(/does not belong there/);
});

test('a new list in place of changing the argument', () => {
  const finding = { kind: 'variable', name: 'items', expected: [1, 2], actual: [1] };
  const script = { call: parseCall('items = [1]\nf(items)') };
  expect(messageFor(finding, script, { returned: [[1, 2]] })).toMatch(/^f returns a new list/);
  expect(messageFor(finding, script, { returned: [null] })).toMatch(/^f does not change the list/);
  expect(messageFor({ ...finding, actual: [3] }, script)).toBe('After f, items is [3], but it must be [1, 2].');
});

test('valid input refused, and invalid input accepted', () => {
  const turns = (printed) => [{ printed: 'Letter? ', input: { line: 'A' } }, { printed }];
  expect(messageFor(output('', 'Letter? ', 1), {}, { turns: turns('Letter? '), ending: { kind: 'waiting' } })).toBe(
    'f asks again after "A", which is a valid answer.',
  );
  const script = { turns: parseTranscript('Letter? <<A>>\nLetter? <<b>>\n') };
  expect(messageFor({ kind: 'ended-early', turn: 1, unused: ['b'] }, script, { turns: turns('') })).toBe(
    'f accepts "A" as an answer, but it must ask again.',
  );
});

test('extra space where wording is free, but not words that happen to script together', () => {
  const message = (matcher, actual) => messageFor({ kind: 'not-shown', turn: 0, matcher, actual });
  expect(message({ pattern: '^Missed: a b$', means: 'the misses' }, 'Hi\nMissed:  a b\n')).toBe(
    'f must show the misses, but has extra space within it: "Missed:  a b".',
  );
  expect(message('02212', '0 2 2 1 2\n')).toContain('extra space within it: "0 2 2 1 2"');
  expect(message('lost', 'hello stranger\n')).toBe('At the start, f must show "lost", but does not.');
});

test('a draw that cannot reach an end', () => {
  const message = (missing) => messageFor({ kind: 'outcomes', expected: [1, 2, 3], missing, strange: [] });
  expect([[1], [3], [2]].map(message)).toEqual([
    expect.stringContaining('can never pick the first item, 1'),
    expect.stringContaining('can never pick the last item, 3'),
    'Whatever chance gives, f never returns 2.',
  ]);
});

test('a near name is offered, and a far one is not', () => {
  const message = (name) => messageFor({ kind: 'missing', name: 'get_guess', defined: [{ name }] });
  expect(['getGuess', 'get_word'].map(message)).toEqual([
    expect.stringContaining('one named getGuess'),
    expect.stringContaining('Write it'),
  ]);
});

test('a long line or value is quoted where it differs', () => {
  const line = (end) => `After one full year of saving with monthly interest, your final balance is ${end}`;
  expect(messageFor(output(`${line(1200)}\n`, `${line(7)}\n`))).toBe(
    'The output has a wrong line: "…your final balance is 7" should be "…your final balance is 1200".',
  );
  expect(messageFor({ kind: 'stderr', expected: line('low'), actual: line('x'.repeat(600)) })).toMatch(
    /write "…your final balance is low" to standard error, but writes "…your final balance is x+…"/,
  );
  const counting = (odd) => Array.from({ length: 40 }, (_, index) => (index === 30 ? odd : index));
  expect(messageFor({ kind: 'returned', expected: counting(30), actual: counting(-1) })).toMatch(
    /^f returns …[\d, ]+ 29, -1, 31, .*, but it must return …[\d, ]+ 29, 30, 31, /,
  );
});
