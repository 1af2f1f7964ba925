import { cpSync, renameSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { handedIn, TestCourse } from '../../testing/course.js';
import { labOf, Term } from '../../testing/term.js';
import { closingLines } from '../grading/summary.js';
import { Marking } from '../marking/marking.js';
import { classView } from '../review/views.js';

/** s1 is two days late for both labs, at a point a day, and s2 is on time. course.yaml has the later lab first. */
async function twoLabs(lab = {}) {
  const course = new TestCourse();
  for (const [name, month] of [
    ['lab2', '04'],
    ['lab1', '03'],
  ]) {
    const term = await course.grade(name, handedIn({ s1: 'a b', s2: 'a b' }), { time: `2031-${month}-01T10:00` }, lab);
    await term.decide({ due: `2031-${month}-01T23:59`, perDay: '1' });
    await term.decide({ student: 's1', handedIn: `2031-${month}-03T10:00` });
  }
  course.plan({ lateDays: 3 });
  return course;
}

/** A student's scores in lab1 and lab2, which the sheet, the result and the page must agree on. */
const scoresOf = (course, id = 's1') =>
  ['lab1', 'lab2'].map((lab) => {
    const { score } = JSON.parse(course.read(lab, 'students', id, 'result.json'));
    expect(course.labs[lab].sheet('id', 'score')).toContain(`${id} ${score}`);
    expect(course.read(lab, 'students', id, 'feedback.html')).toContain(`<p class="score">${score} <small>`);
    return score;
  });
const saidBy = async (settled) => closingLines((await settled).published).join('\n');

test('late days are spent in order of due time, and every later change in one folder reaches the others', async () => {
  const course = await twoLabs();
  const { lab1, lab2 } = course.labs;
  expect(scoresOf(course)).toEqual([8, 8]);
  expect(await course.run()).toContain(
    'Scores that moved in lab1:\n  s1: 8 → 10\nScores that moved in lab2:\n  s1: 8 → 9',
  );
  expect(scoresOf(course)).toEqual([10, 9]);
  expect(course.sheet('id', 'total', 'late_days_used', 'late_days_left')).toEqual(['s1|95|3|0', 's2|100|0|3']);
  expect(lab2.sheet('decisions')[0]).toContain(
    '2 days late, which takes 1 free late day and costs 1 point. That leaves no free',
  );

  const review = await lab2.open();
  const revision = review.revision();
  const extension = await lab1.decide({ student: 's1', extend: '2031-03-02' });
  expect(await saidBy(extension)).toMatch(/^Scores that moved in .*lab2:\n {2}s1: 9 → 10\n/);
  expect(scoresOf(course)).toEqual([10, 10]);
  expect([review.revision() === revision, classView(review).students[0].score]).toEqual([false, 10]);
  await (await lab1.open()).undo(extension.decision.id);
  expect(scoresOf(course)).toEqual([10, 9]);

  // A regrade keeps the days, and work that comes later takes its own.
  lab2.lab = labOf({ folder: 'lab2', title: 'Lab 2', steps: { A: [16, 'a'], B: [4, 'b'] } });
  await lab2.grade();
  expect(scoresOf(course)).toEqual([10, 19]);
  expect(await lab2.add('s3', 'a b', '2031-04-04T10:00')).not.toContain('Scores that moved');
  expect(await lab1.add('s3', 'a b', '2031-03-02T10:00')).toMatch(/lab2:\n {2}s3: 20 → 19\n/);
  expect(scoresOf(course, 's3')).toEqual([10, 19]);

  // An edit of one folder's decisions shows at the next command in any other.
  writeFileSync(
    course.path('lab1/adjustments.yaml'),
    course.read('lab1/adjustments.yaml').replace('03-01T23:59', '05-01T23:59'),
  );
  expect((await review.republish()).moves).toMatchObject([
    { id: 's1', from: 19, to: 20 },
    { id: 's3', from: 19, to: 20 },
  ]);
});

test('a preview has the scores that late days would move in every folder, and writes nothing', async () => {
  const course = await twoLabs();
  await course.run();
  const graded = await course.labs.lab1.open();
  const inLab2 = [{ folder: expect.stringMatching(/lab2$/), moves: [{ id: 's1', name: 's1', from: 9, to: 10 }] }];
  expect(await graded.preview({ make: { student: 's1', extend: '2031-03-02' } })).toEqual({
    moves: [],
    elsewhere: inLab2,
  });
  // An earlier due time gives lab2 the first turn at the days.
  const earlier = { due: '2031-02-28T23:59', cap: '5' };
  const lab2 = await course.labs.lab2.open();
  expect(await lab2.preview({ make: earlier })).toMatchObject({
    moves: [
      { id: 's1', to: 5 },
      { id: 's2', to: 5 },
    ],
    elsewhere: [{ moves: [{ id: 's1', from: 10, to: 8 }] }],
  });
  expect(scoresOf(course)).toEqual([10, 9]);
  await lab2.decide(earlier);
  expect(scoresOf(course)).toEqual([8, 5]);
});

test('fewer days, none, or a folder that leaves the course, take back what was given', async () => {
  const course = await twoLabs();
  await course.run();
  course.plan({ lateDays: 1 });
  await course.labs.lab2.grade();
  expect(scoresOf(course)).toEqual([9, 8]);
  course.plan({ lateDays: 3, groups: [{ name: 'labs', weight: 100, grades: ['lab2'] }] });
  await course.run();
  expect(scoresOf(course)).toEqual([8, 10]);
  course.plan();
  await course.run();
  expect(scoresOf(course)).toEqual([8, 8]);
  expect(course.labs.lab2.sheet('decisions').join()).not.toContain('free');
  expect((await course.labs.lab2.open()).facts.lateDays).toBeUndefined();
});

test('no day is spent where lateness costs nothing, and work that waits for a mark spends its own', async () => {
  const course = await twoLabs({ rubric: { style: [10, [{ id: 'x', text: 'X', points: -1 }]] } });
  const { lab1, lab2 } = course.labs;
  new Marking(await lab2.open()).save({ by: 'ta-1', student: 's1', step: 'style', items: [], comments: [] });
  await course.run();
  expect(lab2.sheet('score')[0]).toBe('19');
  for (const entry of [
    { student: 's1', excuse: 'true' },
    { student: 's1', score: '5' },
    { due: '2031-03-01T23:59', perDay: 'none' },
  ]) {
    const { decision } = await lab1.decide(entry);
    expect(lab2.sheet('score')[0], JSON.stringify(entry)).toBe('20');
    await (await lab1.open()).undo(decision.id);
  }
});

test('a folder that cannot reach its course keeps its days and says so', async () => {
  const course = await twoLabs();
  await course.run();
  cpSync(course.path('lab2'), course.path('copy'), { recursive: true });
  const copy = new Term(course.path('copy'));
  expect(await saidBy((await copy.open()).republish())).toMatch(/stay as they were[\s\S]*does not name this folder/);
  expect(copy.sheet('score')).toEqual(['9', '10']);

  course.plan({ lateDays: 'three' });
  expect(await course.labs.lab1.grade()).toMatch(
    /stay as they were until "stepgrade course .*\n.*course\.yaml:\d+: lateDays/,
  );
  renameSync(course.path('course.yaml'), course.path('gone.yaml'));
  expect(await course.labs.lab1.grade()).toMatch(/stay as they were.*\n {2}There is no .*course\.yaml/);
  expect(scoresOf(course)).toEqual([10, 9]);
});

test('a second course can have the same folders, but not late days for them', async () => {
  const course = await twoLabs();
  await course.run();
  const other = new TestCourse();
  const groups = [{ name: 'labs', weight: 100, grades: [course.path('lab2')] }];
  other.plan({ groups });
  await other.run();
  expect(other.sheet('total')).toEqual(['90', '100']);
  other.plan({ groups, lateDays: 5 });
  await expect(other.run()).rejects.toThrow(/course\.yaml:7: .*has its late days from/);
});

test('each member of a group spends their own days', async () => {
  const course = new TestCourse({
    'roster.csv': 'canvas_user_id,name,group\n1,Ann One,Red\n2,Bo Two,Red\n3,Cy Three,\n',
  });
  const flags = { roster: course.path('roster.csv'), time: '2031-03-03T10:00' };
  await course.grade('lab1', { 'oneann_LATE_1_91_main.py': 'a b', 'twobo_2_92_main.py': 'a b' }, flags);
  const lab2 = await course.grade('lab2', { 'red_LATE_1_93_main.py': 'a b', 'threecy_3_94_main.py': 'a b' }, flags);
  await course.labs.lab1.decide({ due: '2031-03-01T10:00', perDay: '1' });
  await lab2.decide({ due: '2031-03-01T11:00', perDay: '1' });
  course.plan({ roster: 'roster.csv', lateDays: 3 });
  await course.run();
  expect(course.sheet('id', 'lab1', 'lab2', 'late_days_left')).toEqual(['1|100|90|0', '2|100|100|1', '3|0|100|3']);
  expect(lab2.sheet('id', 'score')).toEqual(['1 9', '3 10', 'member-2 10']);
});
