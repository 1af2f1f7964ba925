import { expect, test } from 'vitest';
import { stopSearch } from '../../host/system/stop-search.js';
import { stopSearchesWith } from '../compare/pattern-limit.js';
import { plainOf } from '../judge/holds.js';
import { bytesOf } from '../model/file.js';
import { moduleRunner } from '../play/module-runner.js';
import { parseAssignment } from '../spec/parse.js';
import { seeded } from '../support/random.js';
import { ExampleMaker } from './generate.js';
import { simplerValues } from './simpler.js';
import { admitsLine, sampleLine, sampleValues } from './sources.js';

function caseOf(generate) {
  const file = (path, text) => ({ path, shownAs: path, data: bytesOf(`format: 1\ntitle: T\n${text}`) });
  const step = `step: A\npoints: 1\ncases:\n- name: many\n  call: f(x)\n  generate: {count: 3, ${generate}}`;
  const head = file('assignment.yaml', 'programs: [{language: python, main: a.py}]\nreference: {module: r.mjs}');
  return parseAssignment('/lab', head, [file('a.yaml', step)], { file() {}, folder() {} }).steps[0].cases[0];
}

const isSorted = (items) => items.every((item, index) => index === 0 || items[index - 1] <= item);
const isUnique = (items) => new Set(items.map(String)).size === items.length;

test.each([
  ['0.50..9.99', (x) => x >= 0.5 && x <= 9.99 && Number(x.toFixed(2)) === x, 0.5],
  ['{from: 1..99, where: value % 7 === 3}', (x) => x % 7 === 3, 3],
  ['{list: -5..20, length: 2..8, sorted: true}', (x) => x.length >= 2 && isSorted(x), [-5, -5]],
  ['{list: 1..12, length: 3, sorted: descending, unique: true}', (x) => x[0] > x[1] && x[1] > x[2], [3, 2, 1]],
  ['{set: [1, 2], length: 1..5}', (x) => x.length <= 2 && isUnique(x), { $set: [1] }],
  ['{tuple: 1..9, length: 1..4, where: value.includes(5)}', (x) => x.includes(5), { $tuple: [5] }],
  [
    '{list: {parts: [[M, F], 18..30]}, length: 1..6, unique: true}',
    (x) => isUnique(x) && x.every(([sex, age]) => 'MF'.includes(sex) && age >= 18),
    [{ $tuple: ['M', 18] }],
  ],
  [
    '{map: {list: [true], length: 0..2}, keys: [a, b, c], length: 1..3, sorted: true}',
    (x) => isSorted(Object.keys(x)),
    { $map: [['a', []]] },
  ],
  [
    '{fields: {count: 0.0..2.0, list: [1, 2]}}',
    (x) => Object.keys(x).join() === 'count,list',
    {
      $map: [
        ['count', { $float: '0.0' }],
        ['list', 1],
      ],
    },
  ],
  ['{words: [the, cat, sat], length: 2..3, unique: true}', (x) => isUnique(x.split(' ')), /^(the cat|cat the)$/],
  ['{words: 8..12, length: 2..4, sorted: true, separator: ", "}', (x) => isSorted(x.split(', ').map(Number)), '8, 8'],
])('%s keeps its constraints, also while it shrinks', (source, holds, simplest) => {
  const { generate } = caseOf(`values: {x: ${source}}`);
  for (let seed = 0; seed < 20; seed++) {
    let values = sampleValues(generate, seeded(String(seed)));
    for (let next = [values]; next[0]; next = [...simplerValues(generate, values)]) {
      expect(next.filter(({ x }) => !holds(plainOf(x)))).toEqual([]);
      values = next[0];
    }
    expect(values.x).toEqual(simplest instanceof RegExp ? expect.stringMatching(simplest) : simplest);
  }
});

test('a condition over several variables holds of each example, and of each simpler one', () => {
  const { generate } = caseOf('values: {x: {list: 1..9, length: 0..6}, k: 2..6, new: [1]}, where: k <= x.length');
  for (let seed = 0; seed < 20; seed++) {
    const values = sampleValues(generate, seeded(String(seed)));
    expect([values, ...simplerValues(generate, values)].filter(({ x, k }) => k > x.length)).toEqual([]);
  }
});

test('a range of whole numbers gives and shrinks as the list of them does', () => {
  const [range, list] = ['-2..4', '[-2, -1, 0, 1, 2, 3, 4]'].map((source) => {
    const { generate } = caseOf(`values: {x: ${source}}`);
    const random = seeded('one');
    return Array.from({ length: 20 }, () => sampleValues(generate, random)).map((values) => [
      values,
      ...simplerValues(generate, values),
    ]);
  });
  expect(range).toEqual(list);
});

test('a typed line of words is told from one that its source would not give', () => {
  const [{ from }] = caseOf('inputs: [{from: {words: 0.0..9.5, length: 2..3, sorted: true}}]').generate.inputs;
  const lines = [sampleLine(from, seeded('a')), '1.0 2.5', '2.5 1.0', '1 2', '1.0', '1.0 9.6', 'a b'];
  expect(lines.map((line) => admitsLine(from, line))).toEqual([true, true, false, false, false, false, false]);
});

async function examplesOf(generate, f) {
  const { name, scripts, generate: settings } = caseOf(generate);
  const reference = moduleRunner(() => ({ f }));
  return new ExampleMaker(name, scripts[0], settings, reference).generate(1);
}

test.each([
  ['', (x) => x.pop(), {}],
  [', compare: [x]', (x) => x.pop(), { x: [7] }],
  ['', (x) => void x.pop(), { x: [7] }],
])('a list is compared afterwards where nothing is returned, or on request (%#)', async (more, f, after) => {
  const [{ script }] = await examplesOf(`values: {x: {list: [7], length: 2}}${more}`, f);
  expect(script.after).toEqual(after);
});

test.each([
  ['{list: 1..3}', 'a.yaml:8: list: Give a "length" too'],
  ['{tuple: [1..3, 4..5]}', 'write "parts"'],
  ['{lists: 1..3, length: 2}', 'Did you mean "list"'],
  ['{map: 1..3, length: 2}', 'Give "keys" too'],
  ['{letters: ab, length: 2, sorted: true}', 'cannot stand beside "letters"'],
  ['{list: {list: 1..3, length: 1000}, length: 1000}', 'over 100,000 parts'],
  ['{words: [New York], length: 2}', 'another "separator"'],
  ['{words: {list: 1..3, length: 2}, length: 2}', 'Only numbers and text'],
  ['{from: 1..3, where: value >}', 'not a JavaScript expression'],
  ['{from: 1..3, where: value > 3}', '"many" cannot be generated. "where: value > 3" is false of 10,000'],
  ['{from: 1..3, where: valeu > 1}', 'valeu is not defined'],
  ['{list: 1..3, length: 4, unique: true}', '4 different items, of a source that gave only 3'],
  ['2.5..1', 'A range goes upwards'],
])('%s is refused', async (source, message) => {
  stopSearchesWith(stopSearch);
  await expect(examplesOf(`values: {x: ${source}}`, () => 1)).rejects.toThrow(message);
});
