import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { expect } from 'vitest';
import { readUpload } from '../host/files/read-submission.js';
import { gradesIn } from '../testing/classes.js';
import { bin } from '../testing/cli.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';
import { zipped } from '../testing/zip.js';

const program = ({ double = '2 * n', label = 'Twice:' } = {}) =>
  `def double(n):\n    return ${double}\nif __name__ == "__main__":\n    print("${label}", 2 * int(input("Number: ")))\n`;
const stepA = (points, last) => `format: 1
step: A
title: Double
points: ${points}
cases:
  - {name: two, call: double(2), returns: 4}
  - {name: three, call: double(3), returns: 6}
  - {name: ten, call: double(10), returns: ${last}}
`;
const ids = [101, 102, 103, 104, 105, 106];

testWith('bwrap', 'python3')('a term, through the command', async () => {
  const cwd = scratch({
    'lab/assignment.yaml': 'format: 1\ntitle: Lab\nslipCost: 2\nprograms: [{language: python, main: lab.py}]\n',
    'lab/a.yaml': stepA(30, 21),
    'lab/b.yaml':
      'format: 1\nstep: B\ntitle: Whole\npoints: 20\ncases:\n  - {name: four, transcript: "Number: <<4>>\\nTwice: 8\\n"}\n',
    'canvas.csv': `Student,ID,Section,Lab (7)\n    Points Possible,,,100\n${ids.map((id) => `student-${id},${id},S,\n`).join('')}`,
    'submissions.zip': await zipped({
      'student101_101_9001_lab.py': program(),
      'student102_102_9002_lab.py': program({ label: 'twice:' }),
      'student103_103_9003_lab.py': program({ label: 'twice:', double: 'n + 2' }),
      'student104_104_9004_lab.py': program({ double: 'n + 2' }),
    }),
    'late.zip': await zipped({ 'student105_LATE_105_9005_lab.py': program() }),
    'again.py': program(),
  });
  const shell = (line) =>
    execa('bash', ['-ec', `stepgrade() { node "$0" "$@"; }; ${line}`, bin], {
      cwd,
      input: '',
      reject: false,
      all: true,
    });
  /** Runs a command, and checks every student's total. */
  const after = async (command, totals) => {
    const { exitCode, all } = await shell(`stepgrade ${command}`);
    expect(exitCode, all).toBe(0);
    const scores = gradesIn(join(cwd, 'grades')).map(({ id, score }) => [
      Number(id),
      score === '' ? null : Number(score),
    ]);
    expect(scores, command).toEqual(ids.map((id, index) => [id, totals[index] ?? null]));
    return all;
  };
  const [one, b, slip, day] = [30 / 3, 20, 2, 0.1 * 50];

  // The case "ten" is wrong, so nobody passes it.
  const first = [2 * one + b, 2 * one + b - slip, one + b - slip, one + b];
  await after('grade lab submissions.zip --out grades --roster canvas.csv --gradebook canvas.csv', first);
  await after('adjust grades --due 2031-03-04T23:59 --per-day 10% --cap 50%', first);

  const late = [...first, 2 * one + b - 3 * day];
  await after('grade lab late.zip --out grades --add --time 2031-03-07T09:00', late);
  late[3] = 2 * one + b - day;
  await after('grade lab again.py --out grades --add --student 104 --time 2031-03-05T08:00', late);
  late[4] += 2 * day;
  await after('adjust grades 105 --extend 2031-03-06 --why "Was ill"', late);
  late[2] += 4;
  await after('adjust grades 103 --change +4 --why "Shown in the lab"', late);
  await after('adjust grades 106 --excuse --why "Left the course"', late);

  // The case is mended, and step A is worth more, so a day late costs more too.
  writeFileSync(join(cwd, 'lab/a.yaml'), stepA(60, 20));
  const [a, longDay] = [60, 0.1 * 80];
  const fixed = [a + b, a + b - slip, a / 3 + b - slip + 4, a + b - longDay, a + b - longDay];
  // The verdicts come from recordings. Only the mistakes that are now shown first are run, to explain them.
  expect(await after('grade lab --out grades', fixed)).toMatch(/Programs ran [1-4] times?\. \d\d runs came from/);
  const accepted = fixed.map((total, index) => ([1, 2].includes(index) ? total + slip : total));
  await after('adjust grades --accept "twice: 8" --why "The handout has it so"', accepted);

  const book = parse(readFileSync(join(cwd, 'grades/gradebook.csv')), { columns: true }).slice(1);
  expect(book.map((row) => row['Lab (7)'])).toEqual([
    ...accepted.map((total) => ((total / 80) * 100).toFixed(2)),
    'EX',
  ]);
  await after('feedback grades --for canvas', accepted);
  const { files } = await readUpload(join(cwd, 'grades/feedback-canvas.zip'));
  const feedbackOf = (id) => String(Buffer.from(files.find(({ path }) => path.includes(`_${id}_9`)).data));
  for (const [index, total] of accepted.entries()) expect(feedbackOf(ids[index])).toContain(`${total} of 80`);
  expect(feedbackOf(103)).toMatch(/is accepted[\s\S]*Shown in the lab/);

  // The command on the feedback works in the bundle that students have.
  const [command] = /node check\.mjs (?!trace).*/.exec(feedbackOf(103));
  await shell('stepgrade export student lab --out student.zip');
  writeFileSync(join(cwd, 'lab.py'), program({ double: 'n + 2' }));
  const checked = await shell(`python3 -m zipfile -e student.zip home; cp lab.py home; cd home; ${command}`);
  expect(checked.all).toMatch(/double\(3\)[\s\S]*\b5\b/);
});
