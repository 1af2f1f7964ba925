import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assignmentOf, gradeInMemory, printing } from '../../../testing/in-memory.js';
import { markUp } from '../../spec/template.js';

/** The findings on a program that is typed `typed` and then prints `actual`, which its source spells out. */
async function findingsOn(expected, actual, { typed = 'zzz', source = actual, code = '', others = [], turn } = {}) {
  const own = turn ? { turns: [{ type: typed }, turn] } : { transcript: `<<${markUp(typed)}>>\n${markUp(expected)}` };
  const assignment = assignmentOf([{ cases: [own, ...others.map((transcript) => ({ transcript }))] }], {
    slipCost: 1,
    programs: [{ language: 'python', main: 'main.py' }],
  });
  const result = await gradeInMemory(assignment, printing('', actual), `print(${JSON.stringify(source)})\n${code}`);
  return result.steps[0].cases[0].findings ?? [];
}
const aspects = async (...args) => (await findingsOn(...args)).map(({ aspect }) => aspect).join(' ');

describe('one slip', () => {
  test.each([
    ['Goodbye.\n', 'Goodbye\n'],
    ['YOU GOT IT!\n', 'you got it\n'],
    ['Guess:\t', 'Guess: '],
    ['Welcome to the game\n', 'Welcom to the game\n'],
    ['You will receive it\n', 'You will recieve it\n'],
    ['Keep them separate\n', 'Keep them seperate\n'],
    ['See you tomorrow\n', 'See you tommorow\n'],
    ['Enter your guess (1-9)\n', 'Enter you guess (1-9)\n'],
    ['Das ist ein Schaltjahr.\n', 'Das ist ein Schatljahr.\n'],
    ['Добро пожаловать\n', 'Добро пожаловат\n'],
    ['Good bye\n', 'Goodbye\n'],
    ["You can't go\n", 'You cant go\n'],
    ['Play again (Y/N)? ', 'play again (y/n) ?'],
    ['Total: 12.\n', 'total 12\n'],
    ['Total: 12\n', 'Total:12\n'],
    ['-----------\n', '-------------\n'],
    ['==== Menu ====\n', '===== Menu =====\n'],
    ['One\n\nTwo\n', 'One\nTwo\n'],
    ['', '\n'],
    ['Name? ', 'Name? \n'],
    ['Done\n', 'Done'],
    ['Done\n', ' Done\n'],
    ['1 2 3\n', '1 2 3 \n'],
    ['Word: _ o o _ _ _\n', 'Word: _oo___\n'],
    ['Don’t go\n', "Don't go\n"],
    ['Years to 18: 11\n', 'Years to 18 11\n'],
    ['Hello, zzz!\n', 'Hello zzz\n'],
  ])('%j printed as %j', async (expected, actual) => {
    expect(await aspects(expected, actual)).toBe('wording');
  });
});

describe('logic', () => {
  test.each([
    ['a digit', 'Total: 12\n', 'Total: 13\n'],
    ['a sign', 'Total: 5\n', 'Total: -5\n'],
    ['a sign that is missing', 'Total: -5\n', 'Total: 5\n'],
    ['a decimal point', 'Total: 1.5\n', 'Total: 15\n'],
    ['a leading decimal point', 'Total: .5\n', 'Total: 5\n'],
    ['a decimal comma', 'Total: 1.5\n', 'Total: 1,5\n'],
    ['numbers run together', 'Got 1 2\n', 'Got 12\n'],
    ['a negation', 'It is prime\n', 'It is not prime\n'],
    ['a short negation', 'You can go\n', "You can't go\n"],
    ['a negating prefix', 'That is correct\n', 'That is incorrect\n'],
    ['a negation in German', 'Das ist ein Schaltjahr\n', 'Das ist kein Schaltjahr\n'],
    ['a lost negation in Dutch', 'Het is geen priemgetal\n', 'Het is een priemgetal\n'],
    ['a negation in Swedish', 'Talet är giltigt\n', 'Talet är ogiltigt\n'],
    ['a negation in Turkish', 'İşlem tamamlandı\n', 'İşlem tamamlanmadı\n'],
    ['a negation in Chinese', '这一年是闰年\n', '这一年不是闰年\n'],
    ['a word that the program chose', 'Tren geliyor\n', 'Tren gelmiyor\n', { source: 'Tren geliyor / Tren gelmiyor' }],
    ['a plural in Italian', 'Hai 1 punto\n', 'Hai 1 punti\n'],
    ['a singular in German', 'Noch 2 Tage\n', 'Noch 2 Tag\n'],
    ['an opposite', 'It will increase\n', 'It will decrease\n'],
    ['a plural beside a number', 'You have 1 apple\n', 'You have 1 apples\n'],
    ['a number in words', 'It is eight\n', 'It is eighty\n'],
    ['a unit', 'Pay $5\n', 'Pay 5\n'],
    ['an operator', 'So x != y\n', 'So x = y\n'],
    ['a picture', ' O\n/|\\\n', ' O\n/|\n'],
    ['the indent of a picture', '  #\n ##\n', ' #\n##\n'],
    ['a short row of marks', '####\n', '###\n'],
    ['items on one line', '1\n2\n', '1 2\n'],
    ['a missing line', 'One\nTwo\n', 'One\n'],
    ['upper-casing', 'Loud: HELLO\n', 'Loud: hello\n', { typed: 'hello', source: 'Loud: %s hello' }],
    ['dropping vowels', 'Short: twttr\n', 'Short: twtr\n', { typed: 'twitter', source: 'Short: ' }],
    ['the case of a cipher', 'Code: Khoor\n', 'Code: khoor\n', { typed: 'Hello', source: 'Code: ' }],
    ['trimming', 'Hi bob\n', 'Hi   bob\n', { typed: '  bob', source: 'Hi ' }],
    ['spacing out', 'Wide: a b c\n', 'Wide: abc\n', { typed: 'abc', source: 'Wide: ' }],
    ['dropping punctuation', 'Plain: stop\n', 'Plain: stop!\n', { typed: 'stop!', source: 'Plain: ' }],
    ['a row as long as was asked', '------------\n', '-----------\n', { typed: '12' }],
    ['a mask for a word', '------\n', '-----\n', { typed: 'banana' }],
    [
      'a word from a list',
      'Loud: MONDAY\n',
      'Loud: monday\n',
      { source: 'Loud: ', code: "days = ['monday', 'tuesday']" },
    ],
    [
      'a word from a comment or a name',
      'Loud: MONDAY\n',
      'Loud: monday\n',
      { source: 'Loud: ', code: 'monday = 1 # monday' },
    ],
    ['a length from a comment', '--------\n', '-------\n', { source: '', code: '# 7 May' }],
    ['a minus after a grade', 'Grade: B-\n', 'Grade: B\n'],
    ['other brackets round a value', 'Sorted: [1, 25]\n', 'Sorted: (1, 25)\n', { source: 'Sorted: ' }],
    ['a picture after a label', 'Row:   *\n', 'Row: *\n', { source: 'Row: ' }],
    ['a picture spaced out', 'Row: ***\n', 'Row: * * *\n', { source: 'Row: ' }],
    ['a frame that is worked out', '--------\n', '-------\n', { source: 'len(name) + 1' }],
    ['another message', 'You are warm\n', 'You are worm\n', { others: ['You are worm.\n'] }],
    ['another message by its mark', 'You go.\n', 'You go?\n', { others: ['You go?\n'] }],
  ])('%s', async (_, expected, actual, options) => {
    expect(await aspects(expected, actual, options)).toBe('logic');
  });

  test('no change of a digit or a sign is a slip, whatever else slips', async () => {
    const style = fc.constantFrom('Total: %.', 'total %', 'TOTAL - %!', 'Total:%', 'Total (%)');
    const number = fc.integer({ min: -300, max: 300 }).chain((whole) => fc.constantFrom(`${whole}`, `${whole / 10}`));
    const property = fc.asyncProperty(style, number, number, async (form, right, wrong) => {
      fc.pre(right !== wrong);
      expect(await aspects(`Total: ${right}.\n`, `${form.replace('%', wrong)}\n`)).toBe('logic');
    });
    await fc.assert(property, { seed: 12, numRuns: 150 });
  });
});

test('each line is a slip of its own', async () => {
  expect(await aspects('Hello there.\nGood day.\n', 'hello there\nGood day\n')).toBe('wording wording');
});

describe('where wording is free', () => {
  test.each([
    ['Change Owed: 10', 'Thanks\nChange owed: 10\n', 'wording'],
    ['Change Owed: 10', 'Chnage Owed 10.\n', 'wording'],
    ['Change Owed: 10', 'Change Owed: 100\n', 'logic'],
    ['Change Owed: 10', 'Change Owed: 10.5\n', 'logic'],
    ['Change Owed: 10', 'Change Owed: 10.00\n', ''],
    ['5', 'It is -5 now\n', 'logic'],
    ['win', 'The winner\n', ''],
    ['Correct', 'Incorrect\n', 'logic'],
    ['Valid', 'Not valid\n', 'logic'],
    ['Gültig', 'Nicht gültig\n', 'logic'],
    ['valid', 'That is invalid\n', 'logic'],
    ['lost', 'At most three\n', 'logic'],
    [{ pattern: 'Missed letters: a b$' }, 'Missed letters:a b\n', 'wording'],
    [{ pattern: '^(Word|Secret): \\w+$' }, 'word: fox\n', 'wording'],
    [{ pattern: 'Missed letters: a b$' }, 'Missed letters: a c\n', 'logic'],
    [{ near: 3.14, within: 0.01 }, 'Area is 3.1416 m2\n', ''],
    [{ near: 3.14, within: 0.01 }, 'Area is 3.2\n', 'logic'],
  ])('%j in %j', async (matcher, actual, aspect) => {
    expect(await aspects('', actual, { turn: { shows: [matcher] } })).toBe(aspect);
  });
});

test.each([
  ['Guess:\t', 'Guess: ', 'The output has a space where a tab (\\t) belongs, after "Guess:".'],
  ['-----------\n', '-------------\n', 'The output has a row of 13 "-", where it must have 11.'],
  ['', '\n', 'The output has an extra blank line after "zzz" is typed.'],
  ['Name? ', 'Name? \n', 'The output has an extra newline after "Name?"'],
  ['Well done.\n', 'wel done\n', 'The output is not worded exactly: "wel done" should be "Well done."'],
  ['Bad day\n', 'Bad\u00a0day\n', expect.stringContaining('(U+00A0) where " " (U+0020) belongs')],
  ['Great game\n', 'Great g\u0430me\n', expect.stringContaining('(U+0430) where "a" (U+0061) belongs')],
])('what is said of %j printed as %j', async (expected, actual, message) => {
  expect((await findingsOn(expected, actual))[0].message).toEqual(message);
});
