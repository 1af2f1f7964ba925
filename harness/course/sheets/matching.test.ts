import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { Gradebook } from './gradebook.js';
import { applyRoster, readRoster } from './roster.js';
import { readSheetFile } from './sheet.js';

const folder = (data) => readSheetFile(join(scratch({ 'sheet.csv': data }), 'sheet.csv'));
const assignment = { name: 'lab-1', title: 'First Lab', steps: [] };
const scored = (student, score) => ({ student, score, maxScore: 100, status: score === null ? 'excused' : 'graded' });

/** The last cell of each student's row, and the remarks. */
function filled(sheet, rows, column) {
  const { data, remarks } = new Gradebook(folder(sheet), assignment, column).fill(rows);
  const grades = parse(data, { from_line: 2, relax_column_count: true }).filter(([first]) => !/Points/.test(first));
  return { grades: grades.map((cells) => cells.at(-1)), said: remarks.join('\n') };
}

const canvas = (people, heading = 'First Lab (8)', maximum = '100') =>
  `Student,ID,SIS User ID,SIS Login ID,Section,${heading}\nPoints Possible,,,,,${maximum}\n${people.map(({ name, canvas: id, number, login = '', grade = '' }) => `${name},${id},${number},${login},A,${grade}\n`).join('')}`;
const moodle = (people) =>
  `Identifier,Full name,Group,Maximum Grade,Grade\n${people.map(({ name, moodle: id, group = '' }) => `Participant ${id},${name},${group},100,\n`).join('')}`;

/** Every kind of id is drawn from the same eight numbers. */
const numbers = fc.shuffledSubarray([...'12345678'], { minLength: 8 });
const eight = (item) => fc.array(item, { minLength: 8, maxLength: 8 });
const classes = fc
  .tuple(numbers, numbers, numbers, numbers, eight(fc.boolean()), eight(fc.boolean()))
  .map(([canvasIds, studentNumbers, logins, participants, listed, handedIn]) =>
    listed.map((isListed, n) => ({
      ...{ name: `Student 0${n}`, score: 10 + n, isListed, hasWork: handedIn[n], group: `Team ${n >> 1}` },
      ...{ canvas: canvasIds[n], number: studentNumbers[n], login: logins[n], moodle: participants[n] },
    })),
  );
const check = (...property) => fc.assert(fc.property(classes, ...property), { seed: 14, numRuns: 60 });
const ownGrades = (people) => people.map(({ hasWork, score }) => (hasWork ? `${score}.00` : ''));

test('with ids that collide, each student gets their own grade and nobody else does', () => {
  check(fc.constantFrom('canvas', 'number', 'login', 'moodle'), fc.boolean(), (people, kind, hasRoster) => {
    const listed = people.filter(({ isListed }) => isListed);
    const rows = people
      .filter(({ hasWork }) => hasWork)
      .map((person) => scored({ id: person[kind], kind, name: person.name }, person.score));
    // This roster does not say that its ids are student numbers.
    const roster = `id,name\n${people.map(({ number, name }) => `${number},${name}\n`).join('')}`;
    if (hasRoster)
      applyRoster(
        rows.map(({ student }) => student),
        readRoster(folder(roster)),
      );
    expect(filled((kind === 'moodle' ? moodle : canvas)(listed), rows).grades).toEqual(ownGrades(listed));
  });
});

test('an id of unknown kind gives the right grade, or none and a reason', () => {
  check(fc.constantFrom('canvas', 'number', 'login'), (people, kind) => {
    const handedIn = people.filter(({ hasWork }) => hasWork);
    const rows = handedIn.map((person) => scored({ id: person[kind], name: person[kind] }, person.score));
    const { grades, said } = filled(canvas(people), rows);
    for (const [n, own] of ownGrades(people).entries())
      if (grades[n] !== own)
        expect([grades[n], said]).toEqual(['', expect.stringContaining(`${people[n][kind]}, since`)]);
  });
});

test("a Moodle group's grade reaches its members, or nobody when the worksheet does not name them", () => {
  check(numbers, (people, groupIds) => {
    const rows = [0, 1, 2, 3].map((n) => scored({ id: groupIds[n], kind: 'moodle', name: `Team ${n}` }, 50 + n));
    expect(filled(moodle(people), rows).grades).toEqual(people.map((_, n) => `${50 + (n >> 1)}.00`));
    const { grades, said } = filled(moodle(people.map((person) => ({ ...person, group: '' }))), rows);
    expect([grades.join(''), said]).toEqual(['', expect.stringContaining("a group's work")]);
  });
});

const three = [1, 2, 3].map((n) => ({ name: `Student 0${n}`, canvas: `10${n}`, number: `500${n}` }));

test('a number that fits only in another column than the rest is not taken', () => {
  const rows = ['5001', '5002', '103'].map((id) => scored({ id, name: id }, 7));
  expect(filled(canvas(three), rows)).toEqual({
    grades: ['7.00', '7.00', ''],
    said: expect.stringContaining('103, since the id fits Student 03, but in another column'),
  });
});

test("a Canvas group's grade reaches the members whom the roster names, and is otherwise reported", () => {
  const team = { id: '101', kind: 'canvas', name: 'teama' };
  expect(filled(canvas(three), [scored(team, 9)])).toEqual({
    grades: ['9.00', '', ''],
    said: expect.stringMatching(/group's work.*101 \(teama\)/),
  });
  const roster = 'name,canvas_user_id,group_name\nStudent 01,101,Team A\nStudent 02,102,Team A\nStudent 03,103,B\n';
  expect(applyRoster([team], readRoster(folder(roster))).absent).toMatchObject([{ id: '103' }]);
  expect(filled(canvas(three), [scored(team, 9)]).grades).toEqual(['9.00', '9.00', '']);
});

test("another assignment's column is filled only when it is named", () => {
  const marked = three.map((person) => ({ ...person, grade: '4' }));
  const rows = [scored({ id: '101', kind: 'canvas', name: '' }, 9), scored({ id: '102', name: '' }, null)];
  for (const sheet of [canvas(marked, 'Essay (7)'), canvas(three, 'Lab 2 (7)')])
    expect(() => filled(sheet, rows)).toThrow('seems to be for another assignment');
  expect(filled(canvas(marked, 'Essay (7)'), rows, 'Essay').grades).toEqual(['9.00', 'EX', '4']);
  expect(filled(canvas(three, 'Week 1 (7)'), rows).grades).toEqual(['9.00', 'EX', '']);
});

test.each([
  [canvas(three, 'First Lab (8)', '"1,000"'), 'could be 1 or 1000'],
  [canvas([{ ...three[0], grade: 'incomplete' }]), 'complete/incomplete'],
  ['Identifier,Grade,Scale\nParticipant 1,,"Fail\nPass"\n', 'graded on a scale'],
  ['Username,First Lab [Total Pts: 10 Letter] |551\nstudent-01,\n', 'graded on a scale'],
  ['Username,First Lab Grade Symbol,End-of-Line Indicator\n#student-01,,#\n', 'graded on a scale'],
])('a column that takes no plain points is refused (%#)', (sheet, message) => {
  expect(() => filled(sheet, [])).toThrow(message);
});

test.each([
  [['100.00', '0.00', 'EX'], true, true],
  [['0.00', '', 'N/A'], false, true],
  [['', '', ''], false, true],
  [['100.00', '0.00', '55.00'], false, false],
])(
  'Canvas exports complete/incomplete as numbers: %j is refused (%j), or else remarked on (%j)',
  (grades, isRefused, isInDoubt) => {
    const sheet = canvas(three.map((person, index) => ({ ...person, grade: grades[index] })));
    const check = expect(() => new Gradebook(folder(sheet), assignment).refuseIfPassFail('sheet.csv'));
    (isRefused ? check : check.not).toThrow(/complete\/incomplete.* add --column "First Lab \(8\)"/);
    const { said } = filled(sheet, [scored({ id: three[0].canvas, kind: 'canvas', name: '' }, 10)]);
    expect(said.includes('any score above 0 gets full points')).toBe(isInDoubt);
  },
);

test("Blackboard's sheet is filled by user name, and keeps its quotes", () => {
  const sheet = (grade) =>
    `"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 20 Score] |550","Week 1 [Total Pts: 20 Score] |551"\n"01","Student","77","88","","${grade}"\n"02","Student","88","77","",""\n`;
  const rows = [scored({ id: '77', kind: 'login', name: 'Student 01' }, 50)];
  expect(String(new Gradebook(folder(sheet('')), assignment).fill(rows).data)).toBe(sheet('10.00'));
});

test("Brightspace's sheet is filled by name, but never for namesakes", () => {
  const sheet = (grade) =>
    `OrgDefinedId,Last Name,First Name,First Lab Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n#2,01,Student,${grade},#\n#1,02,Student,,#\n#3,02,Student,,#\n`;
  const rows = [1, 2].map((n) => scored({ id: `${n}`, kind: 'brightspace', name: `Student 0${n}` }, 50));
  const { data, remarks } = new Gradebook(folder(sheet('')), assignment).fill(rows);
  expect([String(data), remarks.join()]).toEqual([sheet('5.00'), expect.stringContaining('the name fits 2 rows')]);
});

test.each([
  ['OrgDefinedId,Last Name\n#9001,One\n', ['9001'], /^$/],
  ['id,name\n1,One\n#2,Two\n', ['1'], /begin with #, and were left out: 3/],
  ['id,name\n1,???? ??\n', ['1'], /look garbled/],
])('no row of a roster is dropped or garbled without a word (%#)', (data, ids, said) => {
  const { absent, remarks } = applyRoster([], readRoster(folder(data)));
  expect([absent.map(({ id }) => id), remarks.join()]).toEqual([ids, expect.stringMatching(said)]);
});

test('a roster that is not UTF-8 is refused at its line, with the remedy', () => {
  expect(() => readRoster(folder(Buffer.from('id,name\n1,Zo\xeb\n', 'latin1')))).toThrow(/:2: .*"CSV UTF-8"/);
});

test('a roster of names serves a Moodle download, and a corrected roster undoes a wrong one', () => {
  const student = { id: '731', kind: 'moodle', name: 'Student One' };
  const roster = 'First name,Last name,Email address\nStudent,One,student-01@example.edu\n';
  expect(applyRoster([student], readRoster(folder(roster)))).toMatchObject({ absent: [], strangers: [] });
  const plain = { id: '5', name: '5' };
  for (const name of ['Wrong', 'Right']) applyRoster([plain], readRoster(folder(`id,name\n5,${name}\n`)));
  expect(plain.name).toBe('Right');
});

test("a roster's number that fits by chance does not lead to a classmate's row", () => {
  const visitor = { id: '20417', kind: 'canvas', name: 'visitor' };
  applyRoster([visitor], readRoster(folder('id,login\n20417,student-02\n')));
  const sheet = canvas([{ name: 'Student 02', canvas: '102', number: '20417', login: 'student-02' }]);
  expect(filled(sheet, [scored(visitor, 9)]).grades).toEqual(['']);
});

test('a Moodle group is not taken for a participant who has its number and a part of its name', () => {
  const people = [
    { name: 'Student 01', moodle: 1, group: 'Blue' },
    { name: 'Student Blue', moodle: 2, group: 'Red' },
  ];
  expect(filled(moodle(people), [scored({ id: '2', kind: 'moodle', name: 'Blue' }, 9)]).grades).toEqual(['9.00', '']);
});

test.each([
  ['s-01 2031-s 3rd-pupil 77', 's-01 2031-s 3rd-pupil pupil 77', 's-01 2031-s 3rd-pupil 77'],
  ['s-01 3rd-pupil', 's-01 pupil', 's-01 -'],
  ['visitor 3rd-pupil', 'pupil', '- -'],
  ['a b c', 'a b c lab1-a', 'a b c'],
  ['3rd-pupil', '3rd-pupil pupil', '3rd-pupil'],
])("the clones of %s match their own logins, and nobody else's", (cloned, logins, matched) => {
  const students = cloned.split(' ').map((login) => ({ id: `cs1-lab1-${login}`, name: `cs1-lab1-${login}` }));
  applyRoster(students, readRoster(folder(`GitHub username\n${logins.replaceAll(' ', '\n')}\n`)));
  expect(students.map(({ enrolled }) => enrolled?.[0].ids[0].value ?? '-').join(' ')).toBe(matched);
});

test('a second upload to Moodle is explained', () => {
  expect(filled(moodle([{ name: 'Student 01', moodle: 1 }]), []).said).toContain('To upload again, tick');
});
