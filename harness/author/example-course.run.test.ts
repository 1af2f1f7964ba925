import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exerciseNames, testExercises } from '../testing/example-course.js';

await testExercises('quick');

test('the cookbook names every exercise', () => {
  const cookbook = readFileSync('docs/cookbook.md', 'utf8');
  expect(exerciseNames().filter((name) => !cookbook.includes(`(examples/course/${name})`))).toEqual([]);
});
