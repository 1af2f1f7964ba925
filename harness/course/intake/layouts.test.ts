import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textOf } from '../../core/model/file.js';
import { scratch } from '../../testing/scratch.js';
import { assign } from './assign.js';
import { feedbackFiles } from './hand-back.js';
import { openIntake } from './intake.js';
import { layouts } from './layouts/index.js';

const assignment = { name: 'lab', title: 'Lab', programs: [{ language: 'python', main: 'game.py', files: [] }] };
const open = (files) => openIntake(scratch(files), assignment, 'out');

async function attemptsIn(files) {
  const lines = [];
  for (const { student, attempts } of (await open(files)).submitters)
    for (const { time, upload } of attempts) {
      const own = (await upload()).files.map(({ path, data }) => `${path}=${textOf(data)}`);
      lines.push([student.kind, student.id, student.name, time, ...own].join('|'));
    }
  return lines;
}

test('Blackboard, with several attempts, underscores and a garbled name', async () => {
  const [early, late] = ['02-09-15-00', '03-23-00-01'].map((time) => `Lab_1_s_01_attempt_2031-03-${time}`);
  const receipt = `Name: Student 01 (s_01)\r\nFiles:\r\n\tOriginal filename: gäme.py\r\n\tFilename: ${late}_g3f.py\r\n`;
  expect(
    await attemptsIn({
      [`${early}_game.py`]: 'a',
      [`${late}.txt`]: receipt,
      [`${late}_g3f.py`]: 'b',
      'Lab_1_s_02_poging_2031-03-02-10-00-00_game.py': 'c',
    }),
  ).toEqual([
    'login|s_01|Student 01|2031-03-02T09:15:00|game.py=a',
    'login|s_01|Student 01|2031-03-03T23:00:01|gäme.py=b',
    'login|s_02|s_02|2031-03-02T10:00:00|game.py=c',
  ]);
});

test('Brightspace, in folders or flat, with attempts in the order of their times', async () => {
  expect(
    await attemptsIn({
      '41-880 - Student 01 - Apr 1, 2031 1205 AM/game.py': 'b',
      '41-880 - Student 01 - Mar 2, 2031 915 PM/game.py': 'a',
      '42-880 - 5002 - Student 02 - 2 March 2031 1230 - my - game.py': 'c',
      '43-880 - N0003 - Student 03- Mar 7, 2031 800 PM - game.py': 'd',
      'index.html': '',
    }),
  ).toEqual([
    'brightspace|41|Student 01|2031-03-02T21:15:00|game.py=a',
    'brightspace|41|Student 01|2031-04-01T00:05:00|game.py=b',
    'brightspace|42|Student 02|2031-03-02T12:30:00|my - game.py=c',
    'brightspace|43|Student 03|2031-03-07T20:00:00|game.py=d',
  ]);
  const dutch = (day) => [`41-880 - Student 01 - ${day} mrt 2031 0915/game.py`, 'a'];
  expect((await open(Object.fromEntries([9, 10].map(dutch)))).remarks).toEqual([expect.stringContaining('times')]);
});

test("Gradescope's times keep their zone", async () => {
  const metadata = 'submission_1:\n  :submitters:\n  - :sid: 7\n  :created_at: 2031-03-02 09:15:00.000000000 -08:00\n';
  expect(await attemptsIn({ 'submission_metadata.yml': metadata, 'submission_1/game.py': 'a' })).toEqual([
    'number|7||2031-03-02T09:15:00-08:00|game.py=a',
  ]);
});

test.each([
  [
    ['group_1_101_9001_a.py', 'b_102_9002_a.py', '2_104_9004_a.py', 'e_105_9005_01_a.py', 'f_106_9006_9100_a.py'],
    '101 102 104 105 106',
  ],
  [['group_1_101_9001_a.py', 'group_2_LATE_102_9002_a.py'], '101 102'],
  [['a_101_9001_50102_a.py'], '101'],
])("a number in a group's or a file's name is not taken for a Canvas id (%#)", async (names, ids) => {
  const { submitters } = await open(Object.fromEntries(names.map((name) => [name, ''])));
  expect(submitters.map(({ student }) => student.id).join(' ')).toBe(ids);
});

const downloadNames = {
  canvas: (id, file) => `student_${id}_${90000 + id}_${file}`,
  moodle: (id, file) => `Student_${id}_assignsubmission_file_${file}`,
  blackboard: (id, file) => `Lab_1_${id}_attempt_2031-03-02-09-15-00_${file}`,
  brightspace: (id, file) => `${id}-880 - Student - Mar 2, 2031 915 AM - ${file}`,
};

test.each(Object.entries(downloadNames))("no name of a file makes it a classmate's, in %s", async (layout, nameOf) => {
  const parts = ['_', '-', ' - ', '102', '90102', 'LATE', 'é', '.txt', '.py', '(', '\n', 'text.html', nameOf(102, 'a')];
  const files = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 6 }).map((all) => all.join(''));
  const property = fc.asyncProperty(files, async (file) => {
    const paths = [nameOf(101, file), nameOf(102, 'game.py')];
    const entries = paths.map((path) => ({ path, size: 0, read: async () => Buffer.from('') }));
    const { submitters } = assign(entries, await layouts[layout].open(entries), assignment.programs);
    expect(submitters.map(({ student, attempts }) => [student.id, ...attempts.map(({ origin }) => origin)])).toEqual([
      ['101', paths[0]],
      ['102', paths[1]],
    ]);
  });
  await fc.assert(property, { seed: 14, numRuns: 300 });
});

async function feedbackFor(site, files, facts = {}, address = undefined) {
  const standings = (await open(files)).submitters.map(({ student, attempts }) => ({
    ...{ member: { student, attempts, folder: student.id }, attempt: attempts.at(-1) },
    ...{ score: 1, maxScore: 2, told: [] },
  }));
  return feedbackFiles(standings, { outline: assignment, ...facts }, site, address);
}

test('feedback is named as each site takes it back', async () => {
  const canvas = await feedbackFor('canvas', { 'a_LATE_101_9001_game.py': '', 'b_102_text.html': '' });
  expect([canvas.files.map(({ path, data }) => [path, textOf(data)]), canvas.leftOut]).toEqual([
    [['a_LATE_101_9001_feedback.txt', 'Lab: a\n\n1 of 2\n']],
    ['102 (b): students/102/feedback.html'],
  ]);
  const folder = '41-880 - Student 01 - Mar 2, 2031 915 AM';
  expect((await feedbackFor('brightspace', { [`${folder}/game.py`]: '' })).files[0].path).toBe(
    `${folder}/feedback.html`,
  );
  await expect(feedbackFor('canvas', { 'student-01.py': '' })).rejects.toThrow('No work in this folder came');
});

test("a Moodle group's feedback bears its number, unless an older Moodle would give that to an outsider", async () => {
  const worksheet =
    'Identifier,Full name,Group,Grade\nParticipant 1,One,Team A,\nParticipant 2,Two,Team A,\nParticipant 3,Three,B,\n';
  const download = (number) => ({ [`Team A_${number}_assignsubmission_file/game.py`]: '' });
  const facts = { gradebook: { path: 'w.csv', data: btoa(worksheet) } };
  const addressees = async (number, address) =>
    (await feedbackFor('moodle', download(number), facts, address)).files.map(({ path }) =>
      path.replace('_assignsubmission_file/feedback.html', ''),
    );
  expect(await addressees(9)).toEqual(['Team A_9']);
  expect(await addressees(2)).toEqual(['Team A_2']);
  await expect(addressees(3)).rejects.toThrow('--address groups');
  expect(await addressees(3, 'groups')).toEqual(['Team A_3']);
  expect(await addressees(3, 'members')).toEqual(['One_1', 'Two_2']);
  expect((await feedbackFor('moodle', download(3))).advice).toContain('If this was group work');
});
