import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../host/system/package.js';
import { handedIn, TestCourse } from '../../testing/course.js';
import { inZone, labOf, Term } from '../../testing/term.js';
import { Marking } from '../marking/marking.js';
import { histogram } from '../overview/charts.js';

const rosterOf = (...ids) => `id,name\n${ids.map((id) => `${id},Name ${id}\n`).join('')}`;
const rubric = { style: [10, [{ id: 'names', text: 'Unclear names', points: -3 }]] };

test('totals have weights, drop the lowest, and leave out what cannot count yet', async () => {
  const course = new TestCourse({ 'roster.csv': rosterOf('s1', 's2', 's3', 's4') });
  const roster = course.path('roster.csv');
  await course.grade('lab1', handedIn({ s1: 'a b', s2: 'a', s3: 'b' }));
  const lab2 = await course.grade('lab2', { ...handedIn({ s1: 'b', s3: 'a' }), 's4/main.pdf': '%PDF-1.4' }, { roster });
  await lab2.decide({ student: 's2', excuse: 'true' });
  const lab3 = await course.grade('lab3', handedIn({ s1: 'a' }), { roster }, { steps: { A: [30, 'a'], B: [10, 'b'] } });
  await lab3.decide({ due: '2031-03-04T23:59', grace: '1h' });
  await lab3.decide({ student: 's3', extend: '2031-03-10' });
  const project = await course.grade('project', handedIn({ s1: 'a b', s2: 'a b' }), {}, { rubric });
  new Marking(await project.open()).save({ by: 'ta-1', student: 's1', step: 'style', items: ['names'], comments: [] });
  const groups = [
    { name: 'labs', weight: 40, dropLowest: 1, grades: ['lab1', 'lab2', 'lab3'] },
    { name: 'project', weight: 60, grades: ['project'] },
  ];
  course.plan({ roster: 'roster.csv', groups });

  const said = await course.run('2031-03-06T00:00Z');
  expect(course.read('course.csv').split('\r\n')).toEqual([
    '\ufeffid,name,total,status,group_labs,group_project,lab1,lab2,lab3,project,note',
    's1,Name s1,86,final,87.5,85,100,40,75,85,Dropped: Lab 2.',
    's2,Name s2,60,not final,60,,60,excused,0,unmarked,Marking is not finished: Project. Missing: Lab 3. Dropped: Lab 3.',
    's3,Name s3,24,not final,60,0,40,60,not due,0,Not yet due: Lab 3. Missing: Project. Dropped: Lab 1.',
    's4,Name s4,0,not final,0,0,0,ungradable,0,0,"Could not be graded: Lab 2. Missing: Lab 1, Lab 3 and Project. Dropped: Lab 1."',
    '',
  ]);
  expect(said).toMatch(
    /3 totals are not final[\s\S]*lab2: s4 \(Name s4\): could not be graded[\s\S]*project: s2 \(Name s2\): not yet marked/,
  );
  // The mark was saved with no sheet written, as when a marker's file is copied in.
  expect(project.sheet('id', 'score')).toEqual(['s1 17', 's2']);

  await course.run('2031-03-05T00:30Z');
  expect(course.sheet('lab3', 'total', 'status').slice(0, 2)).toEqual(['not due|91|not final', 'not due|60|not final']);
  // Late work shows that it is due, and work counts before an extension has run out.
  await lab3.add('s4', 'b', '2031-03-06T10:00');
  await lab3.decide({ student: 's1', extend: '2031-03-10' });
  await course.run('2031-03-05T00:30Z');
  expect([course.sheet('lab3'), course.sheet('status')[0]]).toEqual([['75', '0', 'not due', '25'], 'not final']);

  const marking = new Marking(await project.open());
  marking.save({ by: 'ta-2', student: 's1', step: 'style', items: [], comments: [] });
  expect(await course.run()).toMatch(/project: s1 \(Name s1\): step style has 2 marks that differ/);
  // The latest work of s2 waits for its mark, so the missing one before it is not the latest.
  expect(course.read('course.html')).toMatch(/Name s4 <small class="bad">behind/);
  expect(course.read('course.html')).not.toMatch(/Name s2 <small class="bad">behind/);

  await course.labs.lab1.grade(handedIn({ s1: 'a b', s2: 'a' }));
  expect(await course.run()).toContain('lab1: s3 (Name s3): missing, as the last download lacked their earlier work');

  course.plan({
    groups: [
      { name: 'a', weight: 1, dropLowest: 5, grades: ['lab1'] },
      { name: 'exam', weight: 3, grades: [] },
    ],
  });
  expect(await course.run()).toContain('The weights add up to 4');
  expect(course.sheet('id', 'total', 'note')[1]).toBe('s2|60|No grades yet: exam.');
});

test('a total that rests on anything in doubt is not final, until that is settled', async () => {
  const course = new TestCourse({ 'roster.csv': rosterOf('s1', 's2') });
  const both = handedIn({ s1: 'a b', s2: 'a b' });
  const lab = await course.grade('lab', both, { roster: course.path('roster.csv') }, { rubric });
  course.plan({ roster: 'roster.csv' });
  const [marking, by] = [new Marking(await lab.open()), { by: 'ta-1', step: 'style' }];
  const mark = (student, ...items) => marking.save({ ...by, student, items, comments: [] });
  const expectTotals = async (...totals) => {
    await course.run();
    expect(course.sheet('total', 'status')).toEqual(totals);
  };
  mark('s1', 'names');
  mark('s2');

  cpSync(lab.out, course.path('copy'), { recursive: true });
  new Marking(await new Term(course.path('copy')).open()).saveItem({ ...by, by: 'ta-2', id: 'names', points: -2 });
  marking.saveItem({ ...by, id: 'names', points: -1 });
  cpSync(course.path('copy/marks'), course.path('lab/marks'), { recursive: true });
  await expectTotals('|not final', '100|final');
  marking.saveItem({ ...by, id: 'names', points: -2 });
  await expectTotals('90|final', '100|final');

  writeFileSync(course.path('lab/marks/ta-3.jsonl'), '{"id":"');
  await expectTotals('90|not final', '100|not final');
  rmSync(course.path('lab/marks/ta-3.jsonl'));

  await lab.decide({ student: 's2', score: '10' });
  for (const id of ['s1', 's2']) await lab.add(id, 'a b c');
  await expectTotals('90|not final', '50|not final');
  expect(course.read('statements/s1.html')).toContain('For the instructor to confirm: Lab.');
  mark('s1', 'names');
  await lab.decide({ student: 's2', score: '10' });
  await expectTotals('90|final', '50|final');

  lab.lab = labOf({ folder: 'lab', title: 'Lab', rubric: { style: [10, []] } });
  await lab.grade();
  await expectTotals('100|not final', '50|final');
  marking.removeItem({ ...by, id: 'names' });
  await expectTotals('100|final', '50|final');

  await lab.grade(handedIn({ s2: 'a b c' }));
  await expectTotals('0|not final', '50|final');
  await lab.decide({ student: 's1', score: '0' });
  await expectTotals('0|final', '50|final');
});

test('a statement has nothing of anyone else, and text stays text', async () => {
  const name = '=1+<img src=x>';
  const course = new TestCourse({
    'roster.csv': `${rosterOf('ida', 'odo')}../up,${name}\n`,
    'statements/mine.html': '',
  });
  for (const lab of ['lab1', 'lab2']) {
    const term = await course.grade(lab, handedIn({ ida: 'a', odo: 'a b' }), {}, { rubric });
    const marking = new Marking(await term.open());
    marking.save({ by: 'ta-1', student: 'ida', step: 'style', items: ['names'], comments: [] });
    marking.save({ by: 'ta-1', student: 'odo', step: 'style', items: [], comments: [] });
  }
  await course.labs.lab1.decide({ student: 'ida', change: '+1', why: 'Was in hospital' });
  course.plan({ roster: 'roster.csv' });
  await course.run();
  const bodyOf = (file) => course.read(file).split('<main>')[1];
  expect(bodyOf('statements/ida.html')).toMatch(
    /67\.5%[\s\S]*14 of 20[\s\S]*hospital[\s\S]*Unclear names.*Lab 1 and Lab 2/,
  );
  expect(bodyOf('statements/odo.html')).not.toMatch(/\bida\b|hospital|Unclear|img|median|href/i);
  expect(bodyOf('course.html')).toMatch(/1 student:<\/b> Unclear names/);
  expect(bodyOf('course.html')).toMatch(/below 60%\. Handed in nothing for Lab 1 and Lab 2\./);
  expect(bodyOf('course.html')).not.toContain('<img');
  expect(course.rows()[0].name).toBe(`'${name}`);
  expect(readdirSync(course.path('statements'))).toHaveLength(4);

  writeFileSync(course.path('course.csv'), 'my sums');
  writeFileSync(course.path('roster.csv'), rosterOf('ida', 'odo'));
  expect(await course.run()).toContain('your version is kept as course-edited-1.csv');
  expect(readdirSync(course.path('statements'))).toEqual(['ida.html', 'mine.html', 'odo.html']);
  expect(existsSync(course.path('up.html'))).toBe(false);
});

test("the page has each assignment's distribution, and says whose scores have fallen", async () => {
  const course = new TestCourse();
  for (const [index, s1] of ['a b', 'a b', 'a', 'a'].entries())
    await course.grade(`lab${index + 1}`, handedIn({ s1, s2: 'a b' }));
  course.plan();
  expect(await course.run()).toContain('1 student is falling behind');
  const page = course.read('course.html');
  expect(page).toMatch(/>s1<\/a>.*80%.*\n.*The last two scores average 60%, after 100% before\./);
  expect(page.match(/Median \d+/g).join()).toBe('Median 90,Median 100,Median 100,Median 80,Median 80');
  const scores = [60, 100].map((score) => ({ score, maxScore: 100 }));
  expect(page.split('Lab 4</a>')[1]).toContain(histogram(scores).text);
});

test('folders of 1.0.0 and 1.1.0 are part of a course with their own scores, and can take late days', async () => {
  const course = new TestCourse();
  for (const release of ['1.0.0', '1.1.0'])
    cpSync(packageFile('fixtures', 'released', release, 'grades'), course.path(release), { recursive: true });
  const before = course.read('1.1.0/grades.csv');
  const groups = [{ name: 'all', weight: 100, grades: ['1.0.0', '1.1.0'] }];
  course.plan({ groups });
  await inZone('UTC', () => course.run());
  expect(course.sheet('id', '1.0.0', '1.1.0', 'total')).toEqual([
    'student-01|100|90|95',
    'student-02|95|90|92.5',
    'student-03|98|80|89',
    'student-04|ungradable|98|98',
    'student-05|0|72|36',
    'student-06|0|80|40',
    'student-07|0|60|30',
    'student-08|0|90|45',
    'student-09|0|excused|0',
  ]);
  expect(course.read('1.1.0/grades.csv')).toBe(before);

  course.plan({ groups, lateDays: 2 });
  expect(await inZone('UTC', () => course.run())).toContain(
    'in 1.1.0:\n  student-06: 80 → 90\n  student-08: 90 → 100\n',
  );
  expect(course.sheet('late_days_left').join('')).toBe('222221212');
  expect(course.read('1.1.0/students/student-06/feedback.html')).toContain('takes 1 free late day and costs no points');
});
