import { describe, test } from 'vitest';
import { caseLines } from './core/report/case-text.js';
import { testsOf } from './core/report/options.js';
import { isLost } from './core/report/problems.js';
import { redact } from './core/report/redact.js';
import { type CheckOptions, check, loadAssignment } from './index.js';

/** Grades the program, and declares a vitest test for each case. Await it at the top of a test file. */
export async function testAssignment(nameOrFolder: string, path: string, options: CheckOptions = {}): Promise<void> {
  const { title, steps, maxScore } = redact(await check(await loadAssignment(nameOrFolder), path, options));
  for (const step of steps) {
    describe(`${title}, step ${step.id}: ${step.title}`, () => {
      for (const item of testsOf(step)) {
        const isAdvice = item.status === 'failed' && step.maxScore === 0 && maxScore > 0;
        (item.status === 'skipped' || isAdvice ? test.skip : test)(item.name, () => {
          if (isLost(item)) throw new Error(caseLines(item, {}).join('\n'));
        });
      }
    });
  }
}
