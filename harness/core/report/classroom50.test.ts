import { expect, test } from 'vitest';
import { renderResult } from './index.js';

function scoresOf(...points) {
  const steps = points.map(([score, maxScore], n) => ({ id: `${n}`, title: 'Step', score, maxScore, cases: [] }));
  const report = JSON.parse(renderResult({ steps }, 'classroom50'));
  return [report, ...report.tests].map((part) => `${part.score}/${part['max-score']}`);
}

test('Classroom 50 gets whole numbers that add up, and the total is rounded down only once', () => {
  expect(scoresOf([1.5, 3], [2.75, 4], [0.1, 1])).toEqual(['4/8', '1/3', '3/4', '0/1']);
  expect(scoresOf([2.5, 2.5], [0.29, 1])).toEqual(['279/350', '250/250', '29/100']);
});
