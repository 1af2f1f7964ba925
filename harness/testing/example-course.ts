/** Grades the right and the wrong solution of each exercise in docs/examples/course. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { warningsOf } from '../author/verify/warnings.js';
import { explain } from '../core/feedback/explain.js';
import type { Assignment } from '../core/model/assignment.js';
import { loadAssignment } from '../host/files/load-assignment.js';
import { readSubmission } from '../host/files/read-submission.js';
import { withGrader } from '../host/grading/check.js';
import { casesOf, verdictOf } from './programs.js';
import { testWith } from './tools.js';

export const courseFolder = 'docs/examples/course';
export const exerciseNames = (): string[] =>
  readdirSync(courseFolder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));

const tools: Record<string, string[]> = { python: ['python3'], c: ['cc'], cpp: ['c++'], java: ['javac'] };
const pytest = `${process.env.STEPGRADE_CI_TOOLS ?? '/opt/stepgrade-ci'}/python-packages/bin/python`;
/** What runs a student's own tests, beyond the language's tools. */
const testTools: Record<string, string[]> = { python: [pytest] };
const quickLanguages = ['python', 'javascript', 'typescript'];

const hasTests = ({ steps }: Assignment): boolean => steps.some(({ cases }) => cases.some((item) => 'tests' in item));
const isQuick = (assignment: Assignment): boolean =>
  assignment.programs.every(({ language }) => quickLanguages.includes(language)) && !hasTests(assignment);

export async function testExercises(tier: 'quick' | 'slow'): Promise<void> {
  for (const name of exerciseNames()) {
    const assignment = await loadAssignment(join(courseFolder, name));
    if (isQuick(assignment) !== (tier === 'quick')) continue;
    const needed = assignment.programs.flatMap(
      ({ language }) => (hasTests(assignment) && testTools[language]) || tools[language] || [],
    );
    testWith(...needed)(`${name} gives its solution full marks, and the wrong one fewer`, () =>
      withGrader(assignment, needed.includes(pytest) ? { python: pytest } : {}, async (grader) => {
        const grade = async (folder: string) =>
          grader.grade(await readSubmission(join(assignment.folder, folder), assignment)).then(explain);
        expect([...new Set(casesOf(await grade('solution')).map(verdictOf))]).toEqual(['passed']);
        const wrong = await grade('wrong');
        expect(wrong.score).toBeLessThan(wrong.maxScore);
        // It must lose them for its mistake, and not because it cannot be run.
        expect(
          casesOf(wrong)
            .map(verdictOf)
            .filter((verdict) => /^error|does not compile|syntax error/.test(verdict)),
        ).toEqual([]);
        expect(await warningsOf(grader)).toEqual([]);
      }),
    );
  }
}
