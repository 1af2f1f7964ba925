import { expect, test } from 'vitest';
import { textFile } from '../model/file.js';
import { usedSources } from './sources.js';

test('rules judge a class that lies in a file of another name, but no stray copy', () => {
  const texts = { 'Main.java': 'class Main { Dog dog; }', 'Animals.java': 'class Dog {}', 'Old.java': 'class Main {}' };
  const files = Object.entries(texts).map(([path, text]) => textFile(path, text));
  const used = usedSources({ program: { language: 'java', main: 'Main.java', files: [] }, files, repairs: [] });
  expect(used.map(({ path }) => path)).toEqual(['Main.java', 'Animals.java']);
});
