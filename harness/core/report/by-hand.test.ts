import { Parser } from 'tap-parser';
import { expect, test } from 'vitest';
import { exitStatus } from '../../cli/reports.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { gradeInMemory, printing } from '../../testing/in-memory.js';
import { scratch } from '../../testing/scratch.js';
import { githubSummary } from './github.js';
import { formats, renderResult } from './index.js';

const item = { id: 'names', text: 'Unclear names', points: -3 };
const specOf = (data) => JSON.stringify({ format: 1, title: 'Style', ...data });
const labWith = (step) =>
  loadAssignment(
    scratch({
      'assignment.yaml': specOf({ programs: [{ language: 'python', main: 'main' }] }),
      'a.yaml': specOf({ step: 'style', points: 4, rubric: [item], ...step }),
      'b.yaml': specOf({ step: 'B', points: 6, cases: [{ name: 'greets', transcript: 'Hi\n' }] }),
    }),
  );

test('every report says that a step is marked by hand, and counts it neither as failed nor as earned', async () => {
  const result = await gradeInMemory(await labWith({}), printing('Hi\n'), 'main()');
  expect(result).toMatchObject({
    score: 6,
    maxScore: 6,
    steps: [{ id: 'style', score: 0, byHand: { points: 4 } }, { id: 'B' }],
  });
  for (const format of Object.keys(formats))
    expect(renderResult(result, format), format).toMatch(/marked by hand|"byHand"/);
  expect(githubSummary(result, {})).toContain('–/4, marked by hand');
  expect(JSON.parse(renderResult(result, 'gradescope'))).toMatchObject({ score: 6, tests: [{ max_score: 6 }] });
  expect(JSON.parse(renderResult(result, 'classroom50'))).toMatchObject({ score: 6, 'max-score': 6 });
  expect(renderResult(result, 'junit')).toContain('tests="1" failures="0" errors="0" skipped="1"');
  expect(Parser.parse(renderResult(result, 'tap')).find(([kind]) => kind === 'complete')[1]).toMatchObject({
    ok: true,
    count: 2,
    skip: 1,
  });
  expect([undefined, 6, 7].map((least) => exitStatus(result, least))).toEqual([0, 0, 1]);
});

test.each([
  [{ cases: [{ name: 'a', transcript: '' }] }, 'cannot stand beside "rubric"'],
  [{ points: undefined }, 'points: This key is missing'],
  [{ rubric: [item, { ...item, id: 'Names' }] }, 'has the same id'],
  [{ rubric: [{ ...item, points: 3 }] }, 'give what an item takes off'],
  [{ rubric: [{ ...item, rule: 'magic-number' }] }, 'Did you mean "magic-numbers"'],
  [{ rubric: [{ ...item, rule: {} }] }, 'Give one of "forbid"'],
])('a rubric with %j is refused', async (step, message) => {
  await expect(labWith(step)).rejects.toThrow(message);
});
