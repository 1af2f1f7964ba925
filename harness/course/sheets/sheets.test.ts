import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { Gradebook } from './gradebook.js';
import { gradesCsv } from './grades.js';
import { matchStudents } from './matching.js';
import { applyRoster, readRoster } from './roster.js';
import { readSheetFile } from './sheet.js';

const file = (data) => readSheetFile(join(scratch({ 'sheet.csv': data }), 'sheet.csv'));
const row = (id, score, name = '') => ({
  student: { id, name },
  score,
  maxScore: 100,
  stepScores: [],
  status: 'graded',
  note: '',
});
const assignment = { name: 'lab-1', title: 'First Lab', steps: [] };

test.each([
  'id,name\n01,Zoë One\n02,Two\n',
  '\ufeffID;Full Name\r\n01;Zoë One\r\n;\r\n02;Two',
  'Class list\n\nName\tStudent ID\nZoë One\t 01 \nTwo\t02\n',
  'sep=;\n"First name";"Last name";"Login"\n"Zoë";"One";"01"\nTwo;;02\nTwo;;02\n',
  'id,name\r01,Zoë One\r02,Two\r',
  Buffer.from('\ufeffid\tname\r\n01\tZoë One\r\n02\tTwo\r\n', 'utf16le'),
])('a roster is read however it was saved (%#)', (data) => {
  const students = [
    { id: '1', name: '' },
    { id: '9', name: '' },
  ];
  const { absent, strangers } = applyRoster(students, readRoster(file(data)));
  expect([students[0].name, absent, strangers]).toMatchObject(['Zoë One', [{ id: '02', name: 'Two' }], [students[1]]]);
});

test.each([
  ['01,One\n', /no header row.*column named id/],
  ['id,name\n,One\n', /:2: One has no id/],
  ['id,name\n1.23E+11,One\n', /:2: a spreadsheet has rounded the id/],
  ['id,name\n1,One\n1,Other\n', /:3: the id 1 is also that of One/],
  ['id,name\n1,One, Student\n', /:2: this row has more cells/],
  ['id,name\n', /lists no students/],
  ['PK\x03\x04', /is a workbook/],
])('the trouble in the roster %j is named', (data, message) => {
  expect(() => readRoster(file(data))).toThrow(message);
});

test('a repository is matched by its login, and a tie is left unmatched', () => {
  const students = ['lab-1-student-a', 'x-b', 'y-b'].map((id) => ({ id, name: '' }));
  const people = ['student-a', 'a', 'b'].map((value) => ({ ids: [{ value }], name: '' }));
  expect([...matchStudents(students, people).values()].flatMap(({ rows }) => rows)).toEqual([people[0]]);
});

const canvas = (grades, s = ',', points = '50.00') =>
  [
    ['Student', 'ID', 'SIS Login ID', 'Section', 'Essay (7)', 'First Lab (8)', 'Final Score'],
    ['', '', '', '', 'Manual Posting', '', ''],
    ['    Points Possible', '', '', '', '10', points, '(read only)'],
    ...grades.map((grade, n) => [`"Nº${n}, ""S""\n"`, `410${n}`, `student-0${n}`, 'A', '3', grade, '007']),
  ]
    .map((cells) => `${cells.join(s)}\r\n`)
    .join('');

test.each([
  [(text) => Buffer.from(`\ufeff${text}`), ',', '50.00', '48.75'],
  [(text) => Buffer.from(text), ';', '50,00', '48,75'],
  [(text) => Buffer.from(`\ufeff${text}`, 'utf16le'), '\t', '100', '97.50'],
])('a Canvas gradebook changes in the graded cells alone (%#)', (save, separator, points, grade) => {
  const rows = [row('4100', 97.5), row('student-01', 97.5), row('4102', 50), row('4103', null), row('9999', 1)];
  const { data, remarks } = new Gradebook(
    file(save(canvas(['', '1', 'EX', '2', ''], separator, points))),
    assignment,
  ).fill(rows);
  expect(data.equals(save(canvas([grade, grade, 'EX', '2', ''], separator, points)))).toBe(true);
  expect(remarks).toEqual(
    expect.arrayContaining([
      'Not matched in the gradebook: 9999',
      'In the gradebook, with no submission: 4104',
      'An earlier grade was replaced: student-01',
    ]),
  );
});

test('a gradebook column is never guessed', () => {
  const other = { ...assignment, title: 'Other' };
  expect(() => new Gradebook(file(canvas([''])), other)).toThrow('--column: "Essay (7)" or "First Lab (8)"');
  expect(String(new Gradebook(file(canvas([''])), other, 'essay').fill([row('4100', 50)]).data)).toContain(
    'A,5.00,,007',
  );
});

test('a maximum that is not a number is refused, and one that is absent is told', () => {
  expect(() => new Gradebook(file(canvas([''], ',', '#REF!')), assignment)).toThrow(
    /:3: the maximum, "#REF!", is not a number/,
  );
  expect(new Gradebook(file(canvas([''], ',', '')), assignment).fill([row('4100', 50)]).remarks[1]).toContain(
    'no maximum',
  );
});

test('a Moodle worksheet is filled by participant', () => {
  const sheet = (grade) =>
    `\ufeffIdentifier,"Full name",Grade,"Maximum Grade","Last modified (grade)"\n"Participant 731","Student 01",${grade},100.00,-\n"Participant 73",Two,,100.00,-`;
  expect(String(new Gradebook(file(sheet('')), assignment).fill([row('731', 80)]).data)).toBe(sheet('80.00'));
});

test('no cell of grades.csv runs as a formula', () => {
  const names = ['=1+1', '+1', '-1', '@a', '＝1', ' =1', '\t=1', 'a;=1', 'a,"=1'];
  const csv = gradesCsv(
    assignment,
    names.map((name) => row(name, 1, name)),
  );
  expect(csv).toMatch(/^\ufeffid,name,score,max_score,/);
  expect(
    parse(csv, { bom: true })
      .flat()
      .flatMap((cell) => cell.split(';'))
      .filter((cell) => /^\s*[=+\-@＝]/.test(cell)),
  ).toEqual([]);
});
