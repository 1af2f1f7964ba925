import type { Result, StepResult } from '../model/result.js';
import { inert } from '../support/text.js';
import { caseLines } from './case-text.js';
import { remarkOn } from './options.js';
import { isLost, problemsOf } from './problems.js';

const hundredths = (points: number): number => Math.round(100 * points);

/**
 * Classroom 50's result.json, but for the fields that name the repository, which the entry script adds. It takes only
 * whole numbers. So the total is rounded down, once, or all is given in hundredths where a maximum is not whole.
 */
export function renderClassroom50(result: Result): string {
  const { steps } = result;
  const unit = steps.every(({ maxScore }) => Number.isInteger(maxScore)) ? 100 : 1;
  const upTo = (count: number, field: 'score' | 'maxScore'): number =>
    Math.floor(steps.slice(0, count).reduce((total, step) => total + hundredths(step[field]), 0) / unit);
  const test = (step: StepResult, index: number): object => {
    const { costly } = problemsOf({ ...result, maxScore: 0, steps: [step] });
    const shown = costly.slice(0, 3).map(({ item }) => item);
    return {
      // The format has no test that is neither passed nor failed. One of 0 points that passes changes nothing.
      'test-name': `${step.id}: ${step.title}${step.byHand ? ` (${remarkOn(step)})` : ''}`,
      passed: step.maxScore === 0 || !step.cases.some(isLost),
      score: upTo(index + 1, 'score') - upTo(index, 'score'),
      'max-score': upTo(index + 1, 'maxScore') - upTo(index, 'maxScore'),
      output: inert(shown.flatMap((item) => [`Failed: ${item.name}`, ...caseLines(item, {})]).join('\n')),
    };
  };
  const report = {
    schema: 'classroom50/result/v1',
    score: upTo(steps.length, 'score'),
    'max-score': upTo(steps.length, 'maxScore'),
    tests: steps.map(test),
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
