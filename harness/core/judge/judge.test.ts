import { expect, test } from 'vitest';
import { assignmentOf, gradeInMemory, printing } from '../../testing/in-memory.js';
import { compare } from '../compare/text.js';
import { fits } from '../compare/values.js';
import { renderResult } from '../report/index.js';
import { parseTemplate } from '../spec/template.js';

const resultOf = (item, program) => gradeInMemory(assignmentOf([{ cases: [item] }]), program);
const said = async (item, program) => (await resultOf(item, program)).steps[0].cases[0].message ?? 'passed';

test.each([
  [{ $int: '2432902008176640000' }, { $int: '2432902008176640000' }, true],
  [{ $int: '2432902008176640000' }, { $int: '2432902008176640001' }, false],
  [{ $float: 'inf' }, { $float: '-inf' }, false],
  [{ $float: 'inf' }, 1.5, false],
  [{ $float: 'nan' }, { $float: 'nan' }, true],
  [{ $float: '2.0' }, 2, false],
  [{ $set: [1, 9, 17] }, { $set: [17, 9, 1] }, true],
  [{ $set: [1, 9] }, [1, 9], false],
  [
    {
      $set: [
        { $near: 1, within: 1 },
        { $near: 0, within: 0.1 },
      ],
    },
    { $set: [0.05, 1.5] },
    true,
  ],
  [{ $object: 'P', fields: { x: 1 } }, { $object: 'P', fields: { x: 1 } }, true],
  [{ $object: 'P', fields: { x: 1 } }, { $object: 'P', fields: { x: -999 } }, false],
  [{ $object: 'P', fields: { x: 1 } }, { $object: 'Q', fields: { x: 1 } }, false],
  [{ $other: 'function', text: 'f' }, { $other: 'function', text: 'f' }, false],
  [[{ $near: 3.14, within: 0.01 }], [3.15], true],
  [{ $near: 1, within: 0.01 }, true, false],
  [{ $near: 1, within: 0.01 }, { $float: 'nan' }, false],
])('%j against %j', (expected, actual, isFit) => {
  expect(fits(expected, actual)).toBe(isFit);
});

test('with one kind of number, 2 meets 2.0, but not 2.5', () => {
  expect([fits({ $float: '2.0' }, 2, 1), fits(2, 2.5, 1), fits(0.3, 0.1 + 0.2, 1)]).toEqual([true, false, true]);
  expect([fits(1, 0.9999999999999999, 1), fits({ $float: '1e12' }, 1e12 + 1, 1), fits(1e12, 1e12 + 0.5, 1)]).toEqual([
    true,
    false,
    false,
  ]);
});

test('many wildcards on a long text are matched, and their failure is shown', () => {
  const template = parseTemplate('{any}a\n{any}a\n{any}a\n{any}a\n{any}end\n');
  const text = 'a\n'.repeat(20_000);
  expect(compare(template, `${text}end\n`, [])).toBeUndefined();
  expect(compare(template, text, [])?.expected).toMatch(/end\n$/);
});

test('a number in a transcript, within a tolerance', async () => {
  const item = { transcript: 'Area: {near:3.14 within 0.01} m\n' };
  expect([await said(item, printing('Area: 3.1416 m\n')), await said(item, printing('Area: 3.2 m\n'))]).toEqual([
    'passed',
    expect.stringContaining('3.2'),
  ]);
});

test('asking again, and still waiting', async () => {
  const item = { transcript: 'Name: <<Zoe>>\nHi Zoe\n' };
  expect(await said(item, printing('Name: ', 'Hi Zoe\nName: ', ''))).toMatch(
    /asks for another line, with "Name:", but it must end/,
  );
  expect(await said(item, printing('Name: ', '', ''))).toMatch(/is still waiting for input.*"Hi Zoe"/);
});

test('with stdin, a filter may print as it reads or at the end', async () => {
  const filter = (holdsBack) => (io) => ({
    async main() {
      let held = '';
      for (let line = ''; line !== undefined; line = await io.ask().catch(() => undefined)) {
        if (holdsBack) held += line && `${line}!\n`;
        else io.print(line && `${line}!\n`);
      }
      io.print(held);
    },
  });
  const item = { stdin: 'a\nb\n', transcript: 'a!\nb!\n' };
  expect([await said(item, filter(true)), await said(item, filter(false))]).toEqual(['passed', 'passed']);
  expect(await said({ ...item, transcript: 'a!\n' }, filter(false))).toMatch(/does not belong/);
});

test('standard error and a failing status', async () => {
  const ending = (text, status) => (io) => ({ main: async () => io.printError(text) ?? status });
  const item = { stderr: 'Name a {any}', exit: 'nonzero' };
  expect(await said(item, ending('Name a file\n', 3))).toBe('passed');
  expect(await said(item, ending('Name a file\n', 0))).toMatch(/must be a failing one/);
  expect(await said(item, printing('Name a file\n'))).toMatch(/must go to standard error/);
  expect(await said(item, ending('', 1))).toMatch(/to standard error, but writes nothing/);
});

test('raises needs the class, and its message if one is given', async () => {
  const throwing = (error) => () => ({ f: () => (error ? Promise.reject(error) : 1) });
  const item = { call: 'f()', raises: { error: 'RangeError', message: 'too {any}' } };
  const all = [new RangeError('too big'), new RangeError('bad'), new TypeError('too big'), undefined];
  expect(await Promise.all(all.map((error) => said(item, throwing(error))))).toEqual([
    'passed',
    expect.stringContaining('its message is "bad"'),
    expect.stringContaining('but raises TypeError'),
    expect.stringContaining('raises nothing'),
  ]);
});

test('a stage that fails is shown with the statements up to it', async () => {
  const stages = [
    { call: 'p = Pot(3)', after: { 'p.size': 3 } },
    { call: 'len(p)', returns: 4 },
    { call: 'p.size', returns: 3 },
  ];
  const [item] = (await resultOf({ stages }, () => ({ Pot: (size) => ({ size }) }))).steps[0].cases;
  expect([item.message, item.evidence.action]).toEqual([
    'len(p) returns 3, but it must return 4.',
    ['p = Pot(3)', 'len(p)'],
  ]);
});

test("a file must be there or not, and its contents are labelled as a file's", async () => {
  const writer = (io) => ({ main: async () => io.writeFile('out.txt', 'wrong') });
  expect(await said({ filesAfter: { 'out.txt': { exists: false } } }, writer)).toMatch(/exists, but it must not/);
  expect(await said({ filesAfter: { 'other.txt': { exists: true } } }, writer)).toMatch(/does not exist/);
  expect(renderResult(await resultOf({ filesAfter: { 'out.txt': 'right' } }, writer))).toMatch(
    /file +out.txt, afterwards\n +expected/,
  );
});
