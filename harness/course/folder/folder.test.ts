import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bytesOf } from '../../core/model/file.js';
import { createRecording } from '../../core/model/recording.js';
import { UsageError } from '../../core/support/errors.js';
import { seeded } from '../../core/support/random.js';
import { gradesIn } from '../../testing/classes.js';
import { gradeFolder } from '../../testing/grade-folder.js';
import { scratch } from '../../testing/scratch.js';
import { parseDecisions } from '../decisions/file.js';
import { GradedClass } from '../decisions/graded-class.js';
import { writeFailure } from './disk.js';
import { sealRecordings, unsealRecordings } from './recordings.js';

const republish = async (folder) => (await (await GradedClass.open(folder)).republish()).published;
const edit = (file, from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

function released() {
  const folder = scratch();
  cpSync('fixtures/released/1.0.0/grades', folder, { recursive: true });
  return folder;
}

test('a folder of 1.0.0 opens whole, and takes decisions', async () => {
  const folder = released();
  const before = gradesIn(folder);
  expect((await republish(folder)).setAside).toEqual([]);
  expect(gradesIn(folder)).toMatchObject(before);
  expect(Object.keys(gradesIn(folder)[0]).slice(0, Object.keys(before[0]).length)).toEqual(Object.keys(before[0]));
  expect(existsSync(join(folder, 'students/student-03/result-run-1.json'))).toBe(true);
  const graded = await GradedClass.open(folder);
  await graded.decide({ student: 'student-02', change: '2' });
  await graded.decide({ step: 'A', drop: 'one letter' });
  expect(gradesIn(folder).map(({ score }) => score)).toEqual(['100', '97', '98', '']);
});

test('an edited sheet or a damaged result of 1.0.0 is not taken on trust', async () => {
  const folder = released();
  edit(join(folder, 'grades.csv'), ',95,', ',96,');
  edit(join(folder, 'students/student-03/result.json'), '"score": 98', '"score": 10');
  expect((await republish(folder)).setAside).toHaveLength(1);
  expect(gradesIn(folder).map(({ score, status }) => score || status)).toEqual(['100', '95', 'error', 'ungradable']);
});

test('an edited grades.csv is set aside each time, and pages are made again', async () => {
  const folder = gradeFolder({ s1: [{}] });
  await republish(folder);
  const derived = ['grades.csv', 'index.html', 'students/s1/feedback.html', 'students/s1/result.json'];
  const texts = () => derived.map((name) => readFileSync(join(folder, name), 'utf8'));
  const whole = texts();
  for (const number of [1, 2]) {
    for (const name of derived) edit(join(folder, name), '100', `9${number}`);
    expect((await republish(folder)).setAside).toEqual([expect.stringContaining(`grades-edited-${number}.csv`)]);
    expect(readFileSync(join(folder, `grades-edited-${number}.csv`), 'utf8')).toContain(`s1,9${number},`);
    expect(texts()).toEqual(whole);
  }
  expect((await republish(folder)).setAside).toEqual([]);
});

test.each(['result', 'attempts'])("a damaged %s is named, and another student's does not pass for it", async (kind) => {
  const folder = gradeFolder({ s1: [{}], s2: [{}] });
  const [own, other] = ['s1', 's2'].map((id) => join(folder, 'facts/students', id));
  const name = readdirSync(own).find((file) => file.includes(kind));
  for (const data of [readFileSync(join(own, name)).subarray(0, -1), readFileSync(join(other, name))]) {
    writeFileSync(join(own, name), data);
    await expect(republish(folder)).rejects.toThrow(new RegExp(`s1/${name} is .*damaged`));
  }
});

test('a full disk is one sentence', () => {
  const failure = writeFailure('o/grades.csv', Object.assign(new Error('no space'), { code: 'ENOSPC' }));
  expect([failure instanceof UsageError, failure.message]).toEqual([true, expect.stringContaining('the disk is full')]);
});

/** Changes, drops or repeats a few stretches of the bytes. */
function damaged(data, random) {
  const bytes = [...data];
  for (let count = 1 + random(3); count > 0; count--) {
    const [at, from] = [random(bytes.length), random(bytes.length)];
    const marks = [...bytesOf('\n:-[{&*!|"\'#%')];
    const put = [[], [random(256)], [marks[random(marks.length)]], bytes.slice(from, from + random(30))][random(4)];
    bytes.splice(at, random(4), ...put);
  }
  return Uint8Array.from(bytes);
}

test('damaged recordings are read as they were, or as none', () => {
  const recording = {
    ...createRecording({ kind: 'returned' }),
    files: { made: Buffer.from([0, 255]), empty: Buffer.alloc(0), gone: null },
  };
  const runs = [{ key: 'k', stopped: false, recording }];
  const [sealed, random] = [sealRecordings(runs), seeded('recordings')];
  expect(unsealRecordings(sealed)).toEqual(runs);
  for (let round = 0; round < 1000; round++)
    expect([runs, []]).toContainEqual(unsealRecordings(damaged(sealed, random)));
});

test('damaged adjustments are read, or refused with their line', () => {
  const text = `decisions:
  - {student: s1, score: 7.5, step: A, why: "Shown: twice", at: 2031-03-04T10:00:00Z}
  - due: 2031-03-04 23:59
    grace: 15m
    perDay: 10%
  - student: s2
    comment: |
      Two
      lines
`;
  expect(parseDecisions('a.yaml', bytesOf(text)).decisions).toHaveLength(3);
  const random = seeded('adjustments');
  const outcomes = Array.from({ length: 600 }, () => {
    try {
      return parseDecisions('a.yaml', damaged(bytesOf(text), random)) && 'read';
    } catch (error) {
      return error instanceof UsageError && /^a\.yaml:\d+: /.test(error.message) ? 'refused' : error;
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(['read', 'refused']));
});
