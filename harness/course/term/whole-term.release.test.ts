import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { gradesIn } from '../../testing/classes.js';
import { TestCourse } from '../../testing/course.js';
import { labOf } from '../../testing/term.js';
import { Marking } from '../marking/marking.js';

const ids = Array.from({ length: 300 }, (_, index) => `student-${String(index + 1).padStart(3, '0')}`);
/** In order of due time, each at noon on the first of its month in 2021. */
const names = ['lab1', 'lab2', 'lab3', 'lab4', 'project1', 'lab5', 'lab6', 'lab7', 'lab8', 'project2'];
const [labs, projects] = ['lab', 'project'].map((kind) => names.filter((name) => name.startsWith(kind)));
const timeOf = (name, days) => `2021-${String(names.indexOf(name) + 1).padStart(2, '0')}-0${1 + days}T12:00`;
const items = [
  { id: 'names', text: 'Unclear names', points: -3 },
  { id: 'repeats', text: 'Repeated code', points: -4 },
];

/** What happens in the term, as plain numbers. The totals are worked out from this alone. */
function modelOfTerm() {
  let seed = 1;
  const pick = (choices) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return choices[seed % choices.length];
  };
  const workOf = () => ({
    words: pick(['a b', 'a b', 'a b', 'a b c', 'a b c', 'a b c', 'a c', 'a', 'b', '']),
    late: pick([0, 0, 0, 0, 0, 0, 0, 1, 2, 7]),
    extension: 0,
    items: pick([[], [], ['names'], ['repeats'], ['names', 'repeats']]),
  });
  return {
    work: Object.fromEntries(names.map((name) => [name, Object.fromEntries(ids.map((id) => [id, workOf()]))])),
    wanted: Object.fromEntries(names.map((name) => [name, { a: 6, b: 4 }])),
    costs: { project2: { names: 3, repeats: 4 } },
  };
}

function expectedOf({ work, wanted, costs }, id) {
  let daysLeft = 3;
  const [points, percents] = [{}, {}];
  for (const name of names) {
    const { words, late, extension, items, isExcused } = work[name][id];
    if (isExcused) continue;
    percents[name] = 0;
    if (!words) continue;
    let [earned, most] = [0, 0];
    for (const [word, worth] of Object.entries(wanted[name])) {
      most += worth;
      if (words.includes(word)) earned += worth;
    }
    if (costs[name]) {
      most += 10;
      earned += Math.max(0, 10 - items.reduce((lost, item) => lost + costs[name][item], 0));
    }
    const days = Math.max(0, late - extension);
    const free = Math.min(days, daysLeft);
    daysLeft -= free;
    points[name] = Math.max(0, earned - (Math.min(days - free, 5) * most) / 10);
    percents[name] = (100 * points[name]) / most;
  }
  const meanOf = (group, dropped) => {
    const kept = group
      .flatMap((name) => percents[name] ?? [])
      .sort((a, b) => a - b)
      .slice(dropped);
    return kept.reduce((sum, percent) => sum + percent) / kept.length;
  };
  return { points, percents, daysLeft, total: 0.4 * meanOf(labs, 1) + 0.6 * meanOf(projects, 0) };
}

async function gradeTerm(course, model) {
  for (const name of names) {
    const download = Object.entries(model.work[name])
      .filter(([, { words }]) => words)
      .map(([id, { words, late }]) => [
        `${name}_${id}_attempt_${timeOf(name, late).replace(/[T:]/g, '-')}-00_main.py`,
        words,
      ]);
    const rubric = model.costs[name] && { style: [10, items] };
    const term = await course.grade(
      name,
      Object.fromEntries(download),
      { roster: course.path('canvas.csv') },
      { rubric },
    );
    if (!rubric) continue;
    const marking = new Marking(await term.open());
    for (const [index, id] of ids.entries()) {
      const { words, items } = model.work[name][id];
      if (words) marking.save({ by: `ta-${1 + (index % 6)}`, student: id, step: 'style', items, comments: [] });
    }
  }
}

/** Each folder's own sheet and pages. */
function expectFoldersToAgree(course, model) {
  const expected = new Map(ids.map((id) => [id, expectedOf(model, id)]));
  for (const name of names) {
    const rows = gradesIn(course.path(name)).filter(({ status }) => status === 'graded');
    const scored = ids.filter((id) => name in expected.get(id).points);
    expect(
      rows.map(({ id, score }) => [id, Number(score)]),
      name,
    ).toEqual(scored.map((id) => [id, expect.closeTo(expected.get(id).points[name])]));
    const stale = rows.filter(
      ({ id, score }) => !course.read(name, 'students', id, 'feedback.html').includes(`"score">${score} <`),
    );
    expect(stale).toEqual([]);
  }
}

async function expectCourseToAgree(course, model) {
  expect(await course.run()).toContain('Every total is final.');
  const expected = ids.map((id) => expectedOf(model, id));
  expect(course.rows().map((row) => [row.name, Number(row.total), Number(row.late_days_left)])).toEqual(
    expected.map(({ total, daysLeft }, index) => [ids[index], expect.closeTo(total, 1.99), daysLeft]),
  );
  const book = parse(readFileSync(course.path('course-gradebook.csv'))).slice(2);
  expect(book.map((row) => row.slice(4))).toEqual(
    expected.map(({ percents }) => names.map((name) => percents[name]?.toFixed(2) ?? 'EX')),
  );
}

test('a term of 300 students, 10 assignments and 6 markers has the totals that are worked out apart', async () => {
  const header = `Student,ID,SIS Login ID,Section,${names.map((name, index) => `${name} (${index + 1})`)}\n    Points Possible,,,${',100'.repeat(10)}\n`;
  const course = new TestCourse({
    ...Object.fromEntries(
      names.map((name) => [
        `${name}/adjustments.yaml`,
        `decisions: [{due: "${timeOf(name, 0)}", perDay: 10%, cap: 50%}]`,
      ]),
    ),
    'canvas.csv': header + ids.map((id, index) => `${id},${7001 + index},${id},A${','.repeat(10)}\n`).join(''),
  });
  const model = modelOfTerm();
  await gradeTerm(course, model);
  const groups = [
    { name: 'projects', weight: 60, grades: projects },
    { name: 'labs', weight: 40, dropLowest: 1, grades: labs },
  ];
  course.plan({ gradebook: 'canvas.csv', lateDays: 3, groups });
  await expectCourseToAgree(course, model);
  expectFoldersToAgree(course, model);

  const { lab1, lab2, lab3, project2 } = course.labs;
  const [extended, excused] = ids.filter((id) => model.work.lab1[id].words && model.work.lab1[id].late === 7);
  const review = await lab1.open();
  await review.decide({ student: extended, extend: timeOf('lab1', 6) });
  model.work.lab1[extended].extension = 6;
  await review.decide({ student: excused, excuse: 'true' });
  model.work.lab1[excused].isExcused = true;

  const latecomer = ids.find((id) => !model.work.lab2[id].words);
  await lab2.add(latecomer, 'a b', timeOf('lab2', 3));
  Object.assign(model.work.lab2[latecomer], { words: 'a b', late: 3 });

  lab3.lab = labOf({ folder: 'lab3', title: 'Lab 3', steps: { A: [6, 'a'], B: [14, 'c'] } });
  await lab3.grade();
  model.wanted.lab3 = { a: 6, c: 14 };

  const graded = await project2.open();
  new Marking(graded).saveItem({ by: 'ta-1', step: 'style', id: 'repeats', points: -8 });
  await graded.republish();
  model.costs.project2.repeats = 8;

  // The folders agree with each other before the course is added up again.
  expectFoldersToAgree(course, model);
  await expectCourseToAgree(course, model);
});
