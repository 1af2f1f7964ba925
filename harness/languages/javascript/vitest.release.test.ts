import { expect, test } from 'vitest';
import { withProgram } from '../../testing/runs.js';

test("a student's vitest tests run with the machine's vitest", async () => {
  const tests = `import { expect, test } from 'vitest';
import { half } from './half';
test('of 4', () => expect(half(4)).toBe(2));
test('of 3', () => {
  expect(half(3)).toBe(1.5);
});`;
  const against = (code) =>
    withProgram({ 'half.test.ts': tests, 'half.ts': code }, (run) => run(), { tests: true, cpuSeconds: 2 });
  expect(await against('export const half = (n: number) => n / 2;')).toMatchObject({
    stderr: '',
    tests: { passed: 2, failed: 0 },
  });
  expect((await against('export const half = (n: number) => n >> 1;')).tests).toMatchObject({
    passed: 1,
    failed: 1,
    at: { line: 5 },
  });
  expect((await against('throw 1;')).tests).toMatchObject({ passed: 0, failed: 1 });
});
