import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../../core/model/file.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { parserFor } from '../../host/syntax/parser.js';
import { scratch } from '../../testing/scratch.js';
import { zipped } from '../../testing/zip.js';
import { openIntake } from './intake.js';

const assignment = { programs: [{ language: 'python', main: 'game.py', files: ['tools.py'] }] };

/** What is found in these files, which must be the same from a folder and from a zip. */
async function found(files) {
  const results = [];
  const folder = scratch(
    Object.fromEntries(Object.entries(files).map(([path, data]) => [path.replace(/\/$/, '/.DS_Store'), data])),
  );
  for (const input of [folder, join(scratch({ 'all.zip': await zipped(files) }), 'all.zip')]) {
    const { layout, submitters, close } = await openIntake(input, assignment, 'out');
    const rows = [];
    for (const { student, attempts } of submitters) {
      const read = async () => prepareSubmission(await attempts.at(-1).upload(), assignment.programs, parserFor);
      const what = await read().then(
        ({ files: own }) =>
          own
            .map(({ path, data }) => `${path}=${textOf(data)}`)
            .sort()
            .join(' '),
        ({ message }) => message,
      );
      rows.push(`${student.id}|${student.name}${student.late ? '|late' : ''}|${what}`);
    }
    close();
    results.push([layout, ...rows]);
  }
  expect(results[1]).toEqual(results[0]);
  return results[0];
}

test('Canvas', async () => {
  const files = {
    'onestudent_4101_90017_game.py': 'a',
    'onestudent_4101_90018_tools-1.py': 't',
    'twö_student_LATE_4102_90019_Game-1.PY': 'b',
    'threestudent_4103_90020_my_12_34_work.zip': await zipped({ 'hw/game (2).py': 'c', '__MACOSX/hw/._game.py': '' }),
    'fourstudent_4104_text.html': '',
    'LATE_anon_Xy3zQ_90021_game.py.txt': 'e',
  };
  expect(await found(files)).toEqual([
    'a Canvas download',
    '4101|onestudent|game.py=a tools.py=t',
    '4102|twö_student|late|game.py=b',
    '4103|threestudent|game.py=c',
    '4104|fourstudent|game.py was not found. What is there: text.html.',
    'Xy3zQ|anon|late|game.py=e',
  ]);
});

test.each(['file/', 'file_/', 'file_'])('Moodle, with names that end in %s', async (end) => {
  const files = {
    [`Stude\u0301nt One_731_assignsubmission_${end}game.py`]: 'a',
    [`Student O'Two_732_assignsubmission_${end}work.zip`]: 'broken',
  };
  expect(await found(files)).toEqual([
    'a Moodle download',
    '731|Studént One|game.py=a',
    expect.stringMatching(/^732\|Student O'Two\|work\.zip is not a readable zip/),
  ]);
});

test('Gradescope, with groups and several documents', async () => {
  const person = (n, sid) => `  - :name: Student 0${n}\n    :sid: ${sid}\n    :email: student-0${n}@example.edu\n`;
  const metadata = `---\nsubmission_501:\n  :submitters:\n${person(1, "'0001'")}${person(2, '')}  :created_at: 2026-03-02 09:15:00.000000000 Z\n...\nsubmission_502:\n  :submitters:\n${person(3, '0030')}`;
  expect(
    await found({
      'assignment_9_export/submission_metadata.yml': metadata,
      'assignment_9_export/submission_501/game.py': 'a',
    }),
  ).toEqual([
    'a Gradescope export',
    '0001|Student 01|game.py=a',
    expect.stringMatching(/^0030\|Student 03\|.*no files at all/),
    'student-02@example.edu|Student 02|game.py=a',
  ]);
});

test('files, folders, zips and clones, inside a wrapping zip', async () => {
  const inner = {
    'student-10.py': 'a',
    'student-2/.git/HEAD': '',
    'student-2/game.py': 'b',
    'student-3.zip': await zipped({ 'game.py': 'c' }),
    'student-4/': '',
    'scores.csv': '',
  };
  const rows = await found({ 'download/class.zip': await zipped(inner) });
  expect(rows.map((row) => row.replace(/\|.*\|/, ' '))).toEqual([
    'a file, folder or zip for each student',
    'student-2 game.py=b',
    'student-3 game.py=c',
    expect.stringMatching(/^student-4 .*no files/),
    'student-10 game.py=a',
  ]);
});

test('a class of one is not mistaken for a wrapping folder', async () => {
  expect((await found({ 'student-01/game.py': 'a' }))[1]).toBe('student-01|student-01|game.py=a');
});
