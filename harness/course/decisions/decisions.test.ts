import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradesIn } from '../../testing/classes.js';
import { failing, fault, gradeFolder, slip } from '../../testing/grade-folder.js';
import { GradedClass } from './graded-class.js';
import { mistakesOf, studentsOf } from './mistakes.js';

async function classOf(students) {
  const folder = gradeFolder(students);
  const graded = await GradedClass.open(folder);
  await graded.republish();
  const scores = () => gradesIn(folder).map(({ score }) => (score === '' ? null : Number(score)));
  const decide = async (...decisions) => {
    for (const decision of decisions) await graded.decide(decision);
    return scores();
  };
  const feedback = (id) => readFileSync(join(folder, 'students', id, 'feedback.html'), 'utf8');
  return { folder, graded, scores, decide, feedback };
}
const wrongWords = 'breaks the rule "adds wrongly"';
const wrongSum = failing(fault('adds wrongly'));

test('scores, steps and changes combine in order, show on feedback, and can be undone', async () => {
  const { graded, decide, scores, feedback, folder } = await classOf({
    s1: [{ fails: { a1: wrongSum } }],
    s2: [],
    s3: [{}],
  });
  expect(
    await decide({ student: 's1', step: 'a', score: '35' }, { student: 's1', change: '-1.5', why: 'Style' }),
  ).toEqual([93.5, null, 100]);
  expect(gradesIn(folder)[0]).toMatchObject({ A: '35', B: '60', computed_score: '80' });
  expect(feedback('s1')).toMatch(
    /93\.5[\s\S]*step A is set to 35[\s\S]*lowered by 1.5 points. Reason: Style[\s\S]*node check.mjs --step A/,
  );
  expect(
    await decide({ student: 's1', score: '50' }, { student: 's1', change: '+2' }, { student: 's2', score: '0' }),
  ).toEqual([52, 0, 100]);
  expect(await decide({ student: 's3', excuse: 'true' })).toEqual([52, 0, null]);
  expect(gradesIn(folder).map(({ status }) => status)).toEqual(['graded', 'graded', 'excused']);
  for (const decision of graded.decisions()) await graded.undo(decision.id);
  expect(scores()).toEqual([80, null, 100]);
});

test('a decision made twice is stored once, but changes with no reason add up', async () => {
  const { graded, decide } = await classOf({ s1: [{ fails: { a1: wrongSum, b1: failing(slip('total')) } }] });
  const each = [
    { student: 's1', score: '70', comment: 'Good' },
    { student: 's1', extend: '2031-03-04' },
    { due: '2031-03-04', perDay: '5' },
    { attempts: 'best' },
    { accept: 'total' },
    { waive: wrongWords, why: 'Unclear' },
    { step: 'B', drop: 'b2' },
  ];
  await decide(...each);
  const once = graded.decisions();
  await decide(...each, { waive: wrongWords }, { due: '2031-03-04' });
  expect(graded.decisions()).toEqual(once);
  const change = { student: 's1', change: '1' };
  expect(await decide(change, change, { ...change, why: 'Neat' }, { ...change, why: 'Neat' })).toEqual([73]);
  expect(await decide(each[0])).toEqual([70]);
});

test('a student is told only of the decisions in force', async () => {
  const { graded, decide } = await classOf({ s1: [{}] });
  const told = async (...decisions) => {
    await decide(...decisions.map((decision) => ({ student: 's1', ...decision })));
    return graded.standings()[0].told;
  };
  expect(await told({ score: '9', comment: 'Good' }, { change: '1' }, { score: '90' })).toEqual([
    'Good',
    'The score is set to 90.',
  ]);
  expect(await told({ excuse: 'true' })).toEqual(['Good', 'Excused from this assignment.']);
  expect(await told({ excuse: 'false' })).toEqual(['Good', 'The score is set to 90.']);
});

test('a late policy has a grace period, days, a cap and extensions, and says when it lacks a time', async () => {
  const at = (time) => [{ time: `2031-03-${time}Z` }];
  const { graded, decide, feedback } = await classOf({
    s1: at('04T12:15'),
    s2: at('04T12:16'),
    s3: at('05T12:00'),
    s4: at('05T12:01'),
    s5: at('20T12:00'),
    s6: [{ late: true }],
    s7: [{ late: false }],
  });
  const policy = { due: '2031-03-04T07:00-05:00', grace: '15m', perDay: '10%', cap: '25' };
  expect(await decide(policy)).toEqual([100, 90, 90, 80, 75, 90, 100]);
  expect(feedback('s4')).toContain('Handed in at 2031-03-05 12:01 UTC, 2 days late, which costs 20 points.');
  expect((await graded.republish()).published.flags).toEqual([expect.stringMatching(/^s6: .*one day late/)]);
  expect(
    await decide(
      { student: 's5', extend: '2031-03-19T13:00Z' },
      { student: 's6', handedIn: '2031-03-06T11:00Z' },
      { student: 's4', score: '99' },
    ),
  ).toEqual([100, 90, 90, 99, 90, 80, 100]);
});

test('the latest attempt counts, or the best after its penalty, or the one that is chosen', async () => {
  const first = { time: '2031-03-04T10:00Z', fails: { a1: wrongSum } };
  const { decide, scores } = await classOf({
    s1: [first, { time: '2031-03-06T10:00Z' }],
    s2: [{}, { fails: { b1: wrongSum } }],
  });
  expect(scores()).toEqual([100, 80]);
  expect(await decide({ due: '2031-03-04T12:00Z', perDay: '15' })).toEqual([70, 80]);
  expect(await decide({ attempts: 'best' })).toEqual([80, 100]);
  expect(await decide({ student: 's1', attempt: '2' })).toEqual([70, 100]);
});

test('a wording, a mistake and a case are settled for everyone, and the preview is what happens', async () => {
  const { graded, decide, scores, feedback } = await classOf({
    s1: [{ fails: { a1: failing(slip('total')), b1: failing(slip('total')) } }],
    s2: [{ fails: { a1: failing(slip('Totl')), a2: failing(fault('adds wrongly'), slip('total', 2)) } }],
    s3: [{ fails: { b1: { ...wrongSum, complete: undefined } } }],
    s4: [{ fails: { secret: wrongSum } }],
  });
  expect(scores()).toEqual([98, 78, 80, 80]);
  expect((await graded.preview({ make: { accept: 'total' } })).moves).toEqual([
    { id: 's1', name: 's1', from: 98, to: 100 },
  ]);
  expect(graded.decisions()).toEqual([]);
  expect(await decide({ accept: 'total' })).toEqual([100, 78, 80, 80]);
  expect(feedback('s1')).toContain('The wording &quot;total&quot; is accepted.');
  expect([feedback('s1'), feedback('s3'), feedback('s4')].map((text) => text.includes('--case'))).toEqual([
    false,
    true,
    false,
  ]);
  expect(await decide({ waive: wrongWords, step: 'A' })).toEqual([100, 98, 80, 80]);
  expect((await graded.preview({ make: { waive: wrongWords } })).stillCosts).toMatch(
    /^It still costs s3. .*"b1" of step B/,
  );
  expect(await decide({ waive: wrongWords })).toEqual([100, 98, 80, 100]);
  expect([feedback('s4').includes('adds wrongly'), feedback('s4').includes('a hidden case is waived')]).toEqual([
    false,
    true,
  ]);
  expect(feedback('s3')).toMatch(/This mistake is waived: .* Points are still lost in &quot;b1&quot; of step B/);
  expect((await graded.republish()).published.flags).toEqual([expect.stringContaining('It still costs s3.')]);
  expect(await decide({ step: 'B', drop: 'b2' })).toEqual([100, 98, 70, 100]);
  expect(await decide({ step: 'B', drop: 'b1' }, { step: 'B', drop: 'secret' })).toEqual([100, 98, 100, 100]);
});

test('a waiver covers what the program was seen to do, and not all that has its cause', async () => {
  const returns = (value) => failing({ kind: 'returned', aspect: 'logic', expected: 5, actual: value });
  const first = { s1: [{ fails: { a1: returns(9) } }], s2: [{ fails: { a1: returns(1), a2: returns(1) } }] };
  const { graded, decide, scores, folder } = await classOf({ ...first, s3: first.s1 });
  const mistakes = mistakesOf(graded.standings());
  expect(mistakes.map(studentsOf)).toEqual([['s1', 's3'], ['s2']]);
  await expect(decide({ waive: 'the program returns a wrong value' })).rejects.toThrow('fits more than one');
  expect(await decide({ waive: mistakes[0].id })).toEqual([100, 60, 100]);
  gradeFolder({ ...first, s3: [{ fails: { a1: returns(9), a2: returns(0) } }] }, folder);
  await graded.republish();
  expect(scores()).toEqual([100, 60, 80]);
});

test('a wording can be accepted by hand, and a new due time keeps the rest of the policy', async () => {
  const { decide, folder } = await classOf({
    s1: [{ time: '2031-03-07T10:00Z', fails: { a1: failing(slip('total ')) } }],
  });
  writeFileSync(join(folder, 'adjustments.yaml'), 'decisions:\n  - accept: total\n');
  expect(await decide({ due: '2031-03-04T12:00Z', perDay: '10' })).toEqual([70]);
  expect(await decide({ due: '2031-03-06T12:00Z' })).toEqual([90]);
  expect(await decide({ due: '2031-03-04T12:00Z', cap: '5' })).toEqual([95]);
  expect(await decide({ due: '2031-03-04T12:00Z', cap: 'none' })).toEqual([70]);
});

test('a decision outlives a regrade, and is flagged once the files change', async () => {
  const { graded, decide, folder, scores } = await classOf({ s1: [{}] });
  await decide({ student: 's1', score: '70' }, { student: 's1', extend: '2031-03-04' });
  expect((await graded.republish()).published.flags).toEqual([]);
  gradeFolder({ s1: [{}, { source: 'other' }] }, folder);
  expect((await graded.republish()).published.flags).toEqual([
    's1: the files have changed since you decided: The score is set to 70.',
  ]);
  expect(scores()).toEqual([70]);
});

test.each([
  [{ student: 's9', score: '1' }, /no student "s9"/],
  [{ student: 's1', score: '101' }, /above the maximum of 100/],
  [{ student: 's1', score: '41', step: 'A' }, /above the maximum of 40/],
  [{ student: 's1', score: '7,5' }, /such as 7.5/],
  [{ student: 's1', extend: '2031-02-30' }, /Give a time/],
  [{ student: 's1', extend: '03/04/2031' }, /could be 2031-04-03 or 2031-03-04/],
  [{ student: 's1', attempt: '2' }, /has 1 attempt/],
  [{ student: 's2', change: '1' }, /no score to adjust/],
  [{ student: 's1' }, /decides nothing/],
  [{ score: '1' }, /about one student/],
  [{ perDay: '10%' }, /needs a due time/],
  [{ step: 'A', drop: 'b1' }, /Step A has no case "b1"/],
  [{ accept: 'anything' }, /Nobody has the wording/],
])('%j is refused', async (decision, message) => {
  const graded = await GradedClass.open(gradeFolder({ s1: [{}], s2: [] }));
  await expect(graded.decide(decision)).rejects.toThrow(message);
  expect(graded.decisions()).toEqual([]);
});

test('adjustments.yaml can be edited by hand, keeps its comments, and is missed when it is gone', async () => {
  const { graded, decide, folder } = await classOf({ '007': [{}], 7: [{}] });
  const file = join(folder, 'adjustments.yaml');
  writeFileSync(
    file,
    'decisions:\n  # mine\n  - student: 007\n    score: 60.50\n  - {student: 1e3, excuse: true}\n  - waive: gone\n',
  );
  await decide({ student: '7', comment: 'Good: see #3\nand "4"' });
  expect(Object.fromEntries(gradesIn(folder).map(({ id, score }) => [id, score]))).toEqual({ '007': '60.5', 7: '100' });
  expect(readFileSync(file, 'utf8')).toContain('# mine\n  - student: 007\n');
  expect(graded.decisions()[3].text).toBe('Good: see #3\nand "4"');
  expect((await graded.republish()).published.flags).toEqual([
    expect.stringMatching(/^1e3: not found/),
    expect.stringMatching(/changes nobody's result.*gone/),
  ]);
  writeFileSync(file, 'decisions:\n  - student: 7\n    scor: 1\n');
  await expect(graded.republish()).rejects.toThrow(/adjustments.yaml:3: scor: .*Did you mean "?score/);
  writeFileSync(file, '');
  await expect(graded.republish()).rejects.toThrow(/must have the one key/);
  rmSync(file);
  await expect(graded.republish()).rejects.toThrow(/is missing, and held decisions/);
});
