import { expect, test } from 'vitest';
import { authorSays } from './tests.js';

test("the lines of a test's own message stay apart", () => {
  const message = 'Shapes differ\n\n[left]:  (1, 2)\r\n[right]: (2, 2)\n';
  expect(authorSays({ recording: { test: { message } } })).toBe(
    'The test says: Shapes differ | [left]:  (1, 2) | [right]: (2, 2)',
  );
});
