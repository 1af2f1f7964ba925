import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { withGrader } from '../../host/grading/check.js';
import { faultyIn } from '../../testing/causes.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { explain } from '../feedback/explain.js';
import { mistakesIn } from '../grade/mistakes.js';
import { textFile } from '../model/file.js';
import { renderResult } from '../report/index.js';

/** Each secret gives other hidden cases, and another source for a reference that behaves the same. */
function labWith(faulty, secret) {
  const cases = [
    ...faulty.map((fault) => fault.case),
    { call: 'triple(1)', returns: 3 },
    { call: 'triple(2)', returns: 6 },
    { call: 'triple(n)', generate: { count: 2, values: { n: '0..9' } } },
    { call: 'triple(0)', returns: secret % 2 ? 0 : secret, hidden: true },
    { call: `triple(${secret})`, returns: 3 * secret, hidden: true },
  ].map((item, index) => ({ name: `case ${index}`, ...item }));
  const programs = [{ language: 'python', main: 'main.py' }];
  const folder = scratch({
    'lab/assignment.yaml': stringify({ format: 1, title: 'Lab', programs, reference: { solution: 'solution' } }),
    'lab/a.yaml': stringify({ format: 1, step: 'A', title: 'All', points: 10, cases }),
    'lab/solution/main.py': `${'\n'.repeat(secret % 7)}def triple(n):\n    kept_${secret} = n * 3\n    return kept_${secret}\n`,
  });
  return loadAssignment(join(folder, 'lab'));
}

/** With `isBlind`, every run that is made only for diagnosis fails. */
function grade(assignment, source, isBlind = false, jobs = []) {
  const submission = { program: assignment.programs[0], files: [textFile('main.py', source)], repairs: [] };
  return withGrader(assignment, {}, (grader) =>
    grader.grade(submission, async (order) => {
      const runner = await grader.platform.open(order);
      const run = (job, ...rest) => {
        jobs.push(job);
        return isBlind && (job.trace || job.trial) ? Promise.reject(new Error('Refused.')) : runner.run(job, ...rest);
      };
      return { run, close: () => runner.close() };
    }),
  );
}

const scored = (graded) => ({
  score: graded.score,
  cases: graded.steps[0].cases.map(({ status, credit, complete }) => [status, credit, complete]),
  mistakes: mistakesIn(graded).map(({ id }) => id),
});
const shownIn = ({ steps }) => steps[0].cases.filter(({ hidden }) => !hidden);

const programs = fc.record({
  faulty: fc.shuffledSubarray(
    faultyIn('python').filter(({ cause }) => cause && cause !== 'endless-recursion'),
    { minLength: 1, maxLength: 3 },
  ),
  triple: fc.constantFrom('n * 3', 'n + 3', 'n * 3 + 1', '[0, 3][n]'),
});

testWith('python3')(
  'diagnosis moves no score or mistake, and uses no hidden case or source of the reference',
  async () => {
    for (const { faulty, triple } of fc.sample(programs, { seed: 22, numRuns: 3 })) {
      const source = `${faulty.map(({ code }) => code).join('')}def triple(n):\n    return ${triple}\n`;
      const [lab, other] = await Promise.all([labWith(faulty, 424243), labWith(faulty, 737374)]);
      const [graded, blind, underOther] = await Promise.all([
        grade(lab, source),
        grade(lab, source, true),
        grade(other, source),
      ]);

      expect(shownIn(graded).some(({ trace, findings }) => trace && findings[0].why.cause)).toBe(true);
      expect(shownIn(blind).some(({ trace }) => trace)).toBe(false);
      expect(scored(graded), source).toEqual(scored(blind));
      expect(shownIn(graded), source).toEqual(shownIn(underOther));
      for (const format of ['text', 'json', 'html'])
        expect(renderResult(explain(graded), format, { verbose: true })).not.toMatch(/424243|kept_/);
    }
  },
);

testWith('python3')('a correct program is not traced, and no edit of it is tried', async () => {
  const jobs = [];
  const graded = await grade(await labWith([], 424243), 'def triple(n):\n    return n * 3\n', false, jobs);
  expect([graded.score, jobs.length > 0, jobs.filter(({ trace, trial }) => trace || trial)]).toEqual([10, true, []]);
});
