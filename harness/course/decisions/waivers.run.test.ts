/** The waivers in a folder of 1.1.0, when each of our sentences has been reworded since. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import * as findings from '../../core/feedback/findings.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { withGrader } from '../../host/grading/check.js';
import { gradesIn } from '../../testing/classes.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { gradeClass } from '../grading/grade-class.js';
import { GradedClass } from './graded-class.js';
import { wordMistakes } from './mistake-words.js';
import { mistakesOf } from './mistakes.js';

const wording = { prefix: 'Reworded ' };
const { wordFinding } = findings;
beforeEach(() => {
  const spy = vi.spyOn(findings, 'wordFinding').mockImplementation((...args) => {
    const finding = wordFinding(...args);
    return { ...finding, cause: wording.prefix + finding.cause, message: wording.prefix + finding.message };
  });
  return () => spy.mockRestore();
});

const released = 'fixtures/released/1.1.0';
const scoresIn = (folder) =>
  gradesIn(folder).map(({ id, score, A, B, C, status, computed_score }) => [
    id,
    score,
    A,
    B,
    C,
    status,
    computed_score,
  ]);
const frozen = scoresIn(`${released}/grades`);

function copyOf(name) {
  const folder = scratch();
  cpSync(`${released}/${name}`, folder, { recursive: true });
  return folder;
}
const listOf = async (folder) => wordMistakes(mistakesOf((await GradedClass.open(folder)).standings()));
const republish = async (folder) => (await (await GradedClass.open(folder)).republish()).published;

test('a folder of 1.1.0 opens with the same scores and results, and no program runs', async () => {
  const out = copyOf('grades');
  expect((await republish(out)).setAside).toEqual([]);
  expect(scoresIn(out)).toEqual(frozen);
  for (const [id] of frozen.slice(0, -1)) {
    const stepsIn = (folder) => JSON.parse(readFileSync(join(folder, 'students', id, 'result.json'), 'utf8')).steps;
    expect(stepsIn(out)).toEqual(stepsIn(`${released}/grades`));
  }
});

testWith('python3')('waivers of 1.1.0 give the same scores after a regrade, and no wording moves one', async () => {
  const [out, lab] = [copyOf('grades'), copyOf('lab')];
  const grade = async (flags = {}, isBroken = false) => {
    const assignment = await loadAssignment(lab);
    await withGrader(assignment, {}, (grader) => {
      const backend = {
        concurrency: 2,
        close: async () => {},
        async grade({ submission }) {
          if (isBroken) throw new Error('A fault of ours.');
          return { result: await grader.grade(submission), counts: { ran: 1, replayed: 0 } };
        },
      };
      const watcher = { say() {}, begin: () => () => {} };
      return gradeClass({ assignment, options: {}, out, ...flags }, watcher, async () => backend);
    });
  };
  // One more is made on a result that is still in words.
  const ofStudent05 = (await listOf(out)).find(({ example }) => example?.includes('"Stamps needed: 5"'));
  await (await GradedClass.open(out)).decide({ waive: ofStudent05.id });
  const expected = scoresIn(out);
  expect(expected).toEqual(frozen.with(4, ['student-05', '92', '40', '20', '30', 'graded', '70']));

  await grade({}, true);
  await grade();
  expect(scoresIn(out)).toEqual(expected);
  const before = await listOf(out);
  expect(before.filter(({ cause }) => !cause.startsWith('Reworded'))).toEqual([]);

  // Later work has no old result, and its words are not the waiver's.
  await grade({ input: `${released}/class/student-01/parcels.py`, add: true, student: 'student-10' });
  expect(scoresIn(out).at(-1)).toEqual(['student-10', ...frozen[0].slice(1)]);

  const { cause } = before.find(({ students }) => students.join() === 'student-04');
  const file = join(out, 'adjustments.yaml');
  writeFileSync(file, `${readFileSync(file, 'utf8')}  - waive: ${JSON.stringify(cause)}\n`);
  await republish(out);
  const stateOf = async () => [scoresIn(out), (await listOf(out)).map(({ id, students }) => [id, students])];
  const settled = await stateOf();
  expect(settled[0][3][1]).toBe('100');
  wording.prefix = 'Once more ';
  await republish(out);
  expect(await stateOf()).toEqual(settled);
});
