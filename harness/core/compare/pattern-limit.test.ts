import { beforeAll, expect, test, vi } from 'vitest';
import { stopSearch } from '../../host/system/stop-search.js';
import { assignmentOf, gradeInMemory, printing } from '../../testing/in-memory.js';
import { limited, SlowPattern, stopSearchesWith } from './pattern-limit.js';

beforeAll(() => () => stopSearchesWith(stopSearch));

const pattern = '.*.*.*.*x';
const line = 'a'.repeat(2000);

/** Stops every search that could be slow, without waiting for it. */
function stoppingAll() {
  const stopper = vi.fn(() => undefined);
  stopSearchesWith(stopper);
  return stopper;
}

test.each([
  ['shows', { turns: [{ shows: [{ pattern }], type: 'y' }, {}] }],
  ['never', { turns: [{ never: [{ pattern }], type: 'y' }, {}] }],
  ['an optional turn', { turns: [{ shows: [{ pattern }], type: 'y', optional: true }, {}] }],
  ['from', { turns: [{ type: { from: pattern } }, {}] }],
  ['a transcript', { transcript: `{pattern:${pattern}}<<y>>\n` }],
])('a slow pattern in %s is the fault of the spec, and is stopped once for all cases', async (_, item) => {
  const stopper = stoppingAll();
  const grading = gradeInMemory(assignmentOf([{ cases: [item, item, item] }]), printing(line, ''));
  await expect(grading).rejects.toThrow(`The pattern ${pattern} of the case "case 1" was stopped`);
  expect(stopper).toHaveBeenCalledTimes(1);
});

test("a hidden case's pattern is not quoted", async () => {
  stoppingAll();
  const cases = [{ transcript: line }, { hidden: true, turns: [{ shows: [{ pattern: `${pattern}SECRET` }] }] }];
  const error = await gradeInMemory(assignmentOf([{ cases }]), printing(line)).catch((thrown) => thrown);
  expect(error.message).toMatch(/^A pattern of the case "case 2" was stopped/);
  expect(error.message).not.toContain('SECRET');
});

test.each([
  ['\\d+ left', 2000, false],
  ['[*+]\\*\\+(?:a|b)', 250_000, false],
  ['.*x', 250_000, true],
  ['.*a.*b', 2000, true],
  ['(?:.*,){9}x', 60, true],
  [`${'a?'.repeat(40)}x`, 40, true],
])('whether %s on %i characters could be slow', (source, length, couldBe) => {
  const stopper = vi.fn((search) => ({ value: search() }));
  stopSearchesWith(stopper);
  expect(limited([source], 'a'.repeat(length), () => 'found')).toBe('found');
  expect(stopper.mock.calls.length > 0).toBe(couldBe);
});

test('a real search is stopped, and the next one gives its answer', () => {
  stopSearchesWith(stopSearch);
  const search = (text) => limited([pattern], text, () => new RegExp(pattern).test(text));
  expect(() => search(line)).toThrow(SlowPattern);
  expect(search(`${line}x`)).toBe(true);
});
