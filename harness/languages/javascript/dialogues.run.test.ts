import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../host/system/package.js';
import { runBothWays } from '../../testing/plain-run.js';
import { dialogueOf, runOnce, withProgram } from '../../testing/runs.js';
import { javascriptPrograms } from './testing/differential.js';

const [end, interrupt] = [{ end: true }, { signal: 'INT' }] as const;

test.each(javascriptPrograms.filter((_, index) => index % 8 === 5))('as in a plain run: %s', async (_, program) => {
  const { plain, graded } = await runBothWays(program);
  expect(graded).toEqual(plain);
});

test.each([false, true])('prompt-sync reads lines, hidden ones too, and Ctrl-C (shipped: %s)', async (isShipped) => {
  const path = 'node_modules/prompt-sync/index.js';
  const source = `import create from 'prompt-sync';
const prompt = create();
console.log(prompt('A? '), prompt.hide('B? '), prompt('C? ', 'c'), prompt('D? '));
create({ eot: true })('E? ');`;
  const files = { 'main.mjs': source, ...(isShipped && { [path]: readFileSync(packageFile(path), 'utf8') }) };
  const recording = await runOnce(files, {}, ['Zoë 🎲', 'b', '', interrupt, end]);
  expect(dialogueOf(recording)).toBe('A? |B? |C? |D? |Zoë 🎲 b c null\nE? |exit\n');
});

test('readline-sync reads keys and hidden lines, on Windows too', async () => {
  const source = `Object.defineProperty(process, 'platform', { value: 'win32' });
const { keyIn, question } = require('readline-sync');
console.log(keyIn('Key? '), question('Word? ', { hideEchoBack: true }), [question('Last? ')]);`;
  const recording = await runOnce({ 'main.js': source }, {}, ['xyz', 'secret', end]);
  expect(dialogueOf(recording)).toBe("Key? |Word? |Last? |x secret [ '' ]\n");
});

test("readline-sync's own prompts work, in a module too", async () => {
  const source = `import keys from 'readline-sync';
console.log(keys.keyInYN('A?'), keys.keyInYNStrict('B?'), keys.questionInt('C? '), keys.prompt());`;
  expect(dialogueOf(await runOnce({ 'main.js': source }, {}, ['yes', 'x', 'no', 'many', '3', 'hi']))).toBe(
    'A? [y/n]: |B? [y/n]: ||C? |Input valid number, please.\nC? |> |true false 3 hi\n',
  );
});

test('streams give keys in raw mode, Ctrl-C among them, and show no echo', async () => {
  const source = `const { stdin: input, stdout: output } = process;
const open = (terminal) => require('readline').createInterface({ input, output, terminal });
({
  keys() {
    require('readline').emitKeypressEvents(input);
    input.setRawMode(true).on('keypress', (_, { name, ctrl }) => ctrl ? process.exit(9) : console.log(name));
  },
  echo: () => open(true).question('Word? ', (word) => { console.log(word); process.exit(); }),
})[process.argv[2]]();`;
  const inputs = {
    keys: ['a', '', interrupt],
    echo: ['hi'],
  };
  const recordings = await withProgram({ 'main.js': source }, (run) =>
    Promise.all(Object.entries(inputs).map(([mode, typed]) => run({ args: [mode] }, typed))),
  );
  expect(recordings.map((recording) => [dialogueOf(recording), recording.ending.status])).toEqual([
    ['|a\n|return\n|', 9],
    ['Word? |hi\n', 0],
  ]);
});

test('a long animation ends before its prompt, and a timer that polls for input gets it', async () => {
  const source = `import { createInterface } from 'node:readline/promises';
const reader = createInterface({ input: process.stdin, output: process.stdout });
const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
for (const letter of '.'.repeat(600)) await sleep(20, process.stdout.write(letter));
let line = await reader.question('?');
reader.once('line', (next) => { line = next; });
while (line === 'a') await sleep(0);
console.log(line);
reader.close();`;
  expect(dialogueOf(await runOnce({ 'main.mjs': source }, {}, ['a', 'b']))).toBe(`${'.'.repeat(600)}?||b\n`);
});

test('`now` sets the clock in every form', async () => {
  const source = `console.log(new Date(), new Intl.DateTimeFormat('en-GB').format(), Date().slice(0, 15));`;
  expect(dialogueOf(await runOnce({ 'main.js': source }, { now: Date.UTC(2031, 2, 4, 12) }))).toBe(
    '2031-03-04T12:00:00.000Z 04/03/2031 Tue Mar 04 2031\n',
  );
});

test('a draw tells its range where that is sure', async () => {
  const source = `const [min, max, total] = [5, 7, 100];
Math.floor(Math.random() * (max - min + 1)) + min;
Math.floor(Math.random() * 6 + 1);
Math.ceil(Math.random() * 6);
Math.round(Math.random() * 9);
total + Math.trunc(Math.random() * [1, 2].length);
require('crypto').randomInt(3, 5);
Math.floor(Math.random() * 2.5);
Math.floor(Math.random() * 4 + 0.5);
Math.floor(Math.random() * 1000) % 6;
crypto.randomUUID();`;
  const { draws } = await runOnce({ 'main.js': source });
  expect(draws.map(({ range, low, unscripted }) => unscripted ?? (range && [low, low + range - 1]))).toEqual([
    ...[
      [5, 7],
      [1, 6],
      [1, 6],
      [0, 9],
      [0, 1],
      [3, 4],
    ],
    ...[undefined, undefined, undefined, 'crypto.randomUUID'],
  ]);
  expect(draws.map(({ at }) => at.line)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

test('a print and a read name their function and its callers', async () => {
  const source = `const say = (text) => console.log(text);
function ask() { say('a');\n  require('readline-sync').question(); }
ask();`;
  const [{ sources, readAt }] = (await runOnce({ 'main.js': source })).turns;
  const top = { file: 'main.js', line: 4 };
  expect(sources[0].at).toMatchObject({ line: 1, function: 'say', callers: [{ line: 2, function: 'ask' }, top] });
  expect(readAt).toEqual({ file: 'main.js', line: 3, function: 'ask', callers: [top] });
});

test('paths that only Windows would find work, with a note', async () => {
  const source = String.raw`console.log(require('./Lib/Words'), require('fs').readFileSync('Data\\A.TXT', 'utf8'));`;
  const recording = await runOnce({ 'main.js': source, 'lib/words.js': 'module.exports = 1;', 'data/a.txt': 'a' });
  expect(dialogueOf(recording)).toBe('1 a\n');
  expect(recording.notes.map(({ detail }) => detail).sort()).toEqual(['data/a.txt', 'lib/words.js']);
});

test("a student's node:test tests are counted, and one that cannot be loaded has failed", async () => {
  const tests = `import { describe, it } from 'node:test';
import assert from 'node:assert';
import { half } from './half';
describe('half', () => {
  it('of 4', () => assert.equal(half(4), 2));
  it.skip('later', () => assert.fail());
  it('of 3', async () => {
    assert.equal(half(3), 1.5);
  });
});`;
  const against = async (code) =>
    (await withProgram({ 'half.test.ts': tests, 'half.ts': code }, (run) => run(), { tests: true })).tests;
  expect(await against('export const half = (n: number) => n / 2;')).toEqual({ passed: 2, failed: 0 });
  expect(await against('export const half = (n: number) => n >> 1;')).toMatchObject({ passed: 1, at: { line: 8 } });
  expect(await against('throw 1;')).toEqual({ passed: 0, failed: 1 });
  expect((await withProgram({ 'none.js': '' }, (run) => run(), { tests: true })).tests).toEqual({
    passed: 0,
    failed: 0,
  });
});
