import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledAssignments } from './host/files/load-assignment.js';
import { languages } from './languages/index.js';

/** A folder may import only from those before it. docs/architecture.md lists them in this order. */
const layers = ['core', 'host', 'languages', 'web', 'course', 'author', 'cli'];
/** Any folder may look a language up. */
const registry = ['harness/languages/index.js', 'harness/languages/toolchains.js'];

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path) && !path.includes('/testing/'));
const importsOf = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import[( ])'(\.[^']*)'/g)].map(([, path]) =>
    join(dirname(file), path),
  );

const moduleOf = (path) => path.replace(/\.[jt]sx?$/, '');
const graph = new Map(
  ['harness', 'reference'].flatMap(sourcesIn).map((file) => [moduleOf(file), importsOf(file).map(moduleOf)]),
);

test('the folders of harness/ import in one direction', () => {
  const rank = (path) => (path.split('/').length === 2 ? layers.length : layers.indexOf(path.split('/')[1]));
  const files = sourcesIn('harness');
  expect(files.filter((file) => rank(file) < 0)).toEqual([]);
  const isWrong = (file, target) =>
    target.startsWith('harness/')
      ? rank(target) > rank(file) && !registry.includes(target)
      : target !== 'reference/seam.js';
  expect(
    files.flatMap((file) =>
      importsOf(file)
        .filter((target) => isWrong(file, target))
        .map((target) => `${file} → ${target}`),
    ),
  ).toEqual([]);
  expect(
    [...readFileSync('docs/architecture.md', 'utf8').matchAll(/^\| `(\w+)\/` \|/gm)].map(([, name]) => name),
  ).toEqual(layers);
});

/** Every file that this one imports, at first hand or through others, for types too. */
function reachedFrom(file) {
  const reached = new Set(graph.get(file));
  for (const next of reached) for (const target of graph.get(next) ?? []) reached.add(target);
  return [...reached];
}

test('no imports run in a circle', () => {
  expect([...graph.keys()].filter((file) => reachedFrom(file).includes(file))).toEqual([]);
});

test('only the layers above grading make words', () => {
  const isWords = (file) => /^harness\/core\/(feedback|report)\//.test(file);
  const grading = [...graph.keys()].filter((file) => /^harness\/core\//.test(file) && !isWords(file));
  expect(grading).toContain('harness/core/grade/grader');
  expect(grading.filter((file) => reachedFrom(file).some(isWords))).toEqual([]);
});

test('reference/ imports nothing from outside itself', () => {
  expect(
    sourcesIn('reference')
      .flatMap(importsOf)
      .filter((path) => !path.startsWith('reference/')),
  ).toEqual([]);
});

test('harness/ names no game, but in the examples of its help', () => {
  const names = new RegExp(`${bundledAssignments().join('|')}|wordle|hangman`, 'i');
  expect(
    sourcesIn('harness').filter((file) => names.test(readFileSync(file, 'utf8').replace(/'stepgrade [^']*'/g, ''))),
  ).toEqual([]);
});

test("a language's name stands only in its folder, the registry and the importers", () => {
  const names = new RegExp(
    `(['"])(${Object.keys(languages)
      .filter((id) => id !== 'command')
      .join('|')})\\1`,
  );
  // Other graders' formats are each made for certain languages.
  const outside = sourcesIn('harness').filter((file) => !/^harness\/(languages|author\/import)\//.test(file));
  expect(outside.filter((file) => names.test(readFileSync(file, 'utf8')))).toEqual([]);
});
