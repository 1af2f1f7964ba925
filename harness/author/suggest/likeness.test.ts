import { expect, test } from 'vitest';
import { plainOf } from '../../core/judge/holds.js';
import { parseCall } from '../../core/spec/statements.js';
import { seeded } from '../../core/support/random.js';
import { Likeness } from './likeness.js';
import { shapeOf } from './shapes/infer.js';
import { noClues, withConstant } from './shapes/shape.js';
import { chosenFrom } from './stream.js';

const valuesOf = (text) => parseCall(`f(${text})`)[0].args.map(({ value }) => value);

/** The like inputs and the edges that these arguments give. `clues` has some for each argument. */
function made(examples, clues = []) {
  const rows = examples.map(valuesOf);
  const shapes = rows[0].map((_, at) =>
    shapeOf(
      rows.map((row) => row[at]),
      { path: String(at), name: 'abc'[at], label: 'abc'[at], clues: { ...noClues, ...clues[at] } },
    ),
  );
  const likeness = new Likeness(shapes, rows);
  const all = chosenFrom(40, 40, (index, strays) => {
    const values = likeness.make(withConstant(likeness.making(seeded(`${strays} ${index}`), strays), index));
    const difference = likeness.differenceOf(values);
    return { candidate: { values, ids: difference.edges.map(({ id }) => id) }, difference };
  });
  return {
    likeness,
    all: all.map(({ values }) => values.map(plainOf)),
    like: all.filter(({ ids }) => ids.length === 0).map(({ values }) => values.map(plainOf)),
    edges: [...new Set(all.flatMap(({ ids }) => ids))],
  };
}

const isSorted = (items) => items.every((item, at) => at === 0 || items[at - 1] <= item);
const isDistinct = (items) => new Set(items).size === items.length;

test('a sorted list of distinct positive numbers stays so, and even its edges are sorted', () => {
  const { like, all, edges } = made(['42, [1, 5, 10]', '5, [2, 3, 8, 20]']);
  expect(like.length).toBeGreaterThanOrEqual(40);
  expect(like.filter(([x, list]) => x < 1 || list.length < 2 || list[0] < 1 || !isDistinct(list))).toEqual([]);
  expect(all.filter(([, list]) => !isSorted(list))).toEqual([]);
  expect(edges).toEqual(expect.arrayContaining(['empty:b', 'single:b', 'repeats:b', 'zero:a', 'negative:a']));
});

test('a count stays within its list, and a length equal to it', () => {
  const counts = made(['[9, 4, 9, 7], 3', '[4, 5, 2, 30, 1], 5']);
  expect(counts.all.filter(([list, k]) => k < 0 || k > list.length)).toEqual([]);
  expect(counts.edges).toContain('zero:b');
  const { all, likeness } = made(['[9, 4, 7, 1, 12], 5']);
  expect(all.filter(([list, n]) => n !== list.length)).toEqual([]);
  expect(likeness.simpler(valuesOf('[9, 4, 7], 3'))).toContainEqual([[9, 4], 2]);
});

test('records never tie in a field that never does, and categories stay categories', () => {
  const { all } = made(["[('F', 19), ('M', 35), ('M', 23), ('F', 18)]", "[('M', 40), ('F', 22)]"]);
  expect(all.filter(([people]) => !isDistinct(people.map(([, age]) => age)))).toEqual([]);
  expect(new Set(all.flatMap(([people]) => people.map(([sex]) => sex)))).toEqual(new Set(['F', 'M']));
});

test('numbers go beyond the examples only as far as the constants that they are compared with', () => {
  const numbers = made(['55', '72'], [{ compared: [89, 90, 91] }]).like.flat();
  expect(numbers).toEqual(expect.arrayContaining([89, 90, 91]));
  expect(Math.max(...numbers)).toBe(91);
  expect(made(['1996', '2023']).like.filter(([year]) => year < 1000)).toEqual([]);
  expect(made(['4', '12', '30']).like.filter(([n]) => n % 2 === 1)).toEqual([]);
});

test('each of many constants is tried', () => {
  const compared = [50, 250, 550, 2000].flatMap((number) => [number - 1, number, number + 1]);
  expect(made(['35', '275'], [{ compared }]).like.flat()).toEqual(expect.arrayContaining(compared));
});

test('a count at the start of a line stays the count of the rest', () => {
  const rows = made(["'3 1.5 2.7 3'", "'4 6.8 2 1 0'"]).all.map(([text]) => text.split(' '));
  expect(new Set(rows.map(({ length }) => length)).size).toBeGreaterThan(3);
  expect(rows.filter(([count, ...rest]) => count !== String(rest.length))).toEqual([]);
});

test('the declared type says which edges there are', () => {
  expect(made(['3', '8']).edges).not.toContain('fraction:a');
  expect(made(['3', '8'], [{ declared: 'double x' }]).edges).toContain('fraction:a');
  expect(made(['3', '8'], [{ declared: 'unsigned n' }]).edges).not.toContain('negative:a');
});

test.each([
  ['real words', ["'hello'", "'cat'"], [], /^(?=.*[aeiouy])[a-z]{2,7}$/],
  ['choices', ["'rock'"], [{ texts: ['rock', 'paper'] }], /^(rock|paper)$/],
  ['a sum', ["'3 + 4'", "'10 * 2'"], [{ texts: ['+', '-', '*'] }], /^\d+ [-+*] \d+$/],
  ['numerals', ["'XIV'", "'MC'"], [], /^(XIV|MC)$/],
  ['bits', ["'1011'", "'110'"], [], /^[01]+$/],
  ['a time', ["'09:30'", "'23:05'"], [], /^([01]\d|2[0-3]):[0-3]\d$/],
  ['words of a file', ["'ant'"], [{ pools: [['ant', 'qat', 'zho']] }], /^(ant|qat|zho)$/],
])('text keeps its form: %s', (_, examples, clues, form) => {
  const texts = made(examples, clues).like.flat();
  expect(texts.length).toBeGreaterThan(1);
  expect(texts.filter((text) => !form.test(text))).toEqual([]);
});

test('text that is only passed or refused gets its characters in new orders, at the lengths that the solution tests', () => {
  const texts = made(["'CS50'", "'HELLO, WORLD'", "'50'"], [{ isJudged: true, lengths: [5, 6, 7] }]).like.flat();
  expect(texts.map(({ length }) => length)).toEqual(expect.arrayContaining([5, 6, 7]));
  expect(texts.some((text) => /\d[A-Z]/.test(text))).toBe(true);
  expect(texts.filter((text) => /[^CS50HELO, WRD]/.test(text))).toEqual([]);
});

test("a sentence's capitals and closing mark vary by themselves", () => {
  const texts = made(["'How are you?'", "'WATCH OUT!'"]).like.flat();
  expect(texts).toContainEqual(expect.stringMatching(/^[A-Z ]+\?$/));
  expect(texts).toContainEqual(expect.stringMatching(/^[A-Z][a-z ]+!$/));
});

test('a square stays square', () => {
  const { like } = made(['[[4, 2], [3, 9]]', '[[1, 9, 3], [4, 5, 5], [7, 2, 9]]']);
  expect(like.length).toBeGreaterThan(10);
  expect(like.filter(([rows]) => rows.some((row) => row.length !== rows.length))).toEqual([]);
});

test('each item comes first in some other order, so that no tie goes unseen', () => {
  const { likeness } = made(['[9, 4, 9, 7]', '[4, 5, 2]']);
  const firsts = likeness.reorderings([[1, 8, 6, 6, 8]]).map(([list]) => list[0]);
  expect(firsts).toEqual(expect.arrayContaining([8, 6]));
});
