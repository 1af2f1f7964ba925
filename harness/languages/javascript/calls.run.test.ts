import { expect, test } from 'vitest';
import { dialogueOf, runOnce, withProgram } from '../../testing/runs.js';

const call = (callee, ...values) => ({ callee, args: values.map((value) => ({ value })) });
const checked = (statement, ...inspect) => ({ ...statement, check: { inspect } });
const on = (callee, ...names) => ({ callee, args: names.map((name) => ({ name })) });

test('set-up runs, and only the statements that are seen to start the program are left out', async () => {
  const files = {
    'main.mjs': `import { createInterface } from 'node:readline/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { bonus } from './other.mjs';
const reader = createInterface({ input: process.stdin, output: process.stdout });
const squares = [];
function main() { while (squares.length < 3) squares.push(squares.length ** 2); console.log('ready'); }
main();
(async () => { await sleep(10); await reader.question('Later? '); })();
const name = await reader.question('Name? ');
console.log(name.toUpperCase());
squares.push(bonus);
const ask = async () => [squares, await reader.question('More? ')];
reader.close();`,
    'other.mjs': 'export const bonus = 7;\nif (!process.argv[2]) process.exit(2);',
  };
  const recording = await runOnce(files, { call: [call('ask')] }, ['yes']);
  expect([recording.returned, dialogueOf(recording)]).toEqual([[[[0, 1, 4, 7], 'yes']], 'More? |']);
});

test('a crash while loading fails the call, unless it is in a last call such as main()', async () => {
  const job = { call: [call('one')] };
  const one = 'function one() { return 1; }\n';
  const crash = await runOnce({ 'main.js': `${one}LIMIT == 5;` }, job);
  expect(crash.ending).toMatchObject({ kind: 'crash', loading: true, error: 'ReferenceError', frames: [{ line: 2 }] });
  const unfinished = await runOnce({ 'main.js': `${one}function main() { two(); }\nmain();` }, job);
  expect(unfinished.returned).toEqual([1]);
});

test('an import that fails is given its line', async () => {
  const job = { call: [call('one')] };
  const lost = await runOnce({ 'main.mjs': "import 'node:fs';\nimport a from './lost';" }, job);
  expect(lost.ending).toMatchObject({ message: "Cannot find module './lost'", loading: true, frames: [{ line: 2 }] });
  const unnamed = await runOnce({ 'main.mjs': "\n\nimport { b } from './a.mjs';", 'a.mjs': 'export default 1;' });
  expect(unnamed.ending).toMatchObject({ error: 'SyntaxError', frames: [{ file: 'main.mjs', line: 3 }] });
  const broken = await runOnce({ 'main.mjs': "import './a.mjs';", 'a.mjs': '\nf(1;' });
  expect(broken.ending).toEqual({
    kind: 'syntax',
    message: 'missing ) after argument list',
    at: { file: 'a.mjs', line: 2 },
  });
});

test('a loop that never ends is the start while loading, and is given its line in a call', async () => {
  const files = { 'main.js': 'function spin() {\n  while (true) {}\n}\nspin();' };
  const { ending } = await withProgram(files, (run) => run({ call: [call('spin')] }), { cpuSeconds: 0.3 });
  expect(ending).toMatchObject({ kind: 'limit', limit: 'cpu', at: { file: 'main.js', line: 2 } });
});

test('values keep their kind, both ways', async () => {
  const source = `class Point { #y = 2; x = 1; }
const cycle = []; cycle.push(cycle);
const all = () => [2n ** 64n, 5n, 2 ** 53, -Infinity, NaN, new Set([1]), new Map([[1, 2]]), Object.create(null), new Point(), Int8Array.of(1), all, cycle];
const kinds = (...values) => values.map((value) => value.constructor.name);
const huge = () => 'x'.repeat(1e7);
const trap = () => ({ get a() { throw 1; } });
function empty() {}`;
  const given = [{ $int: '9007199254740993' }, { $set: [] }, { $map: [] }, { $object: 'Point', fields: {} }];
  const statements = [call('all'), call('kinds', ...given), call('huge'), call('trap'), call('empty')];
  const { checks } = await runOnce({ 'main.js': source }, { call: statements.map((item) => checked(item)) });
  expect(checks.map(({ value }) => value)).toMatchObject([
    [
      ...[{ $int: '18446744073709551616' }, 5, { $int: '9007199254740992' }, { $float: '-inf' }, { $float: 'nan' }],
      ...[{ $set: [1] }, { $map: [[1, 2]] }, { $map: [] }, { $object: 'Point', fields: { x: 1, y: 2 } }, [1]],
      ...[{ $other: 'function' }, [{ $other: 'cycle' }]],
    ],
    ['BigInt', 'Set', 'Object', 'Point'],
    { $other: 'string' },
    { $other: 'object' },
    null,
  ]);
});

test('a TypeScript class is tried in stages, with lines in the .ts file', async () => {
  const files = {
    'pot.ts': `import { Unit } from './units';
interface Sized {
  size: number;
}
class Spill extends RangeError {}
export let made: number = 0;
export default class Pot implements Sized {
  constructor(public size: number, private unit = Unit.Cup) { made++; }
  pour(amount: number): void {
    if (amount > this.size) throw new Spill('too much');
  }
  toString() { return this.size + ' ' + Unit[this.unit]; }
}`,
    'units.ts': 'export enum Unit { Cup }\nconst hidden = (n: number): number => n + 1;',
  };
  const statements = [
    { target: 'p', ...call('Pot', 3) },
    checked({ target: 'p.size', value: 4 }, 'p.size', 'made', 'p.nothing'),
    ...[call('p.pour', 9), on('str', 'p'), call('len', 'abc')].map((item) => checked(item)),
    ...[call('units.hidden', 1), call('Math.max', 1, 2)].map((item) => checked(item)),
    call('p.puor'),
  ];
  const { checks, ending } = await runOnce(files, { call: statements, variables: { made: 10 } });
  const [assigned, poured, ...rest] = checks;
  expect(assigned.inspected).toEqual({ 'p.size': 4, made: 11 });
  expect(poured).toMatchObject({
    raised: {
      error: 'Spill',
      bases: ['RangeError', 'Error'],
      frames: [{ file: 'pot.ts', line: 10, function: 'pour' }],
    },
    definition: { file: 'pot.ts', line: 9 },
  });
  expect(rest.map(({ value }) => value)).toEqual(['4 Cup', 3, 2, 2]);
  expect(ending).toMatchObject({
    kind: 'missing',
    defined: expect.arrayContaining([{ name: 'pour', at: poured.definition }]),
  });
});

test('a call is over when its timers and questions are', async () => {
  const source = `const reader = require('readline').createInterface({ input: process.stdin, output: process.stdout });
reader.on('line', () => console.log('the game'));
function greet() { setTimeout(() => reader.question('Name? ', (name) => console.log(name)), 9000); }`;
  const recording = await runOnce({ 'main.js': source }, { call: [call('greet')] }, ['Ada']);
  expect([dialogueOf(recording), recording.ending.kind]).toEqual(['Name? |Ada\n', 'returned']);
});
