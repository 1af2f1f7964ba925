import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { generatedClass } from '../../../fixtures/class.js';
import { classFolder, gradesIn } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { assignmentWith } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('bwrap', 'python3');
const grade = (input, out, ...more) => stepgrade(['grade', 'guessing-game', input, '--out', out, ...more]);

const hello = () => assignmentWith({ language: 'python', main: 'main.py' }, [{ transcript: 'hi\n' }]);

test('a full disk gives one sentence and an exit, and the same command goes on', async () => {
  const input = scratch(Object.fromEntries([...'abcdef'].map((id) => [`${id}.py`, 'print("hi")'])));
  const out = scratch({ '.stepgrade.json': '', 'facts/students/a/other': '' });
  symlinkSync('/dev/full', join(out, 'facts/students/a/attempts.gz.partial'));
  const args = ['grade', hello(), input, '--out', out, '--jobs', '1'];
  const { status, stderr } = await stepgrade(args);
  expect([status, stderr.trim().split('\n').at(-1)]).toEqual([
    2,
    expect.stringMatching(/^\S+ cannot be written, as the disk is full/),
  ]);
  expect([
    (await stepgrade(args)).status,
    gradesIn(out)
      .map(({ score }) => score)
      .join(''),
  ]).toEqual([0, '111111']);
});

test('decisions and late work follow a student under each id that is theirs alone', async () => {
  const [lab, out] = [hello(), scratch()];
  const work = scratch({
    'roster.csv': 'Student ID,Username\n1,student-01\n2,student-02\nstudent-01,student-03\n',
    'class/student-03.py': 'print("ho")',
    'late/student-02.py': 'print("hi")',
    'main.py': 'print("hi")  # again',
  });
  const run = async (...args) => expect(await stepgrade(args, { cwd: work })).toMatchObject({ status: 0 });
  await run('grade', lab, 'class', '--out', out, '--roster', 'roster.csv');
  await run('adjust', out, '--due', '2031-03-04', '--per-day', '50%');
  await run('adjust', out, 'student-02', '--extend', '2031-03-08');
  await run('grade', lab, 'late', '--out', out, '--add', '--time', '2031-03-06');
  await run('grade', lab, 'main.py', '--out', out, '--add', '--student', '2', '--time', '2031-03-07');
  expect(gradesIn(out).map(({ id, score, attempts }) => [id, score, attempts])).toEqual([
    ['1', '', ''],
    ['student-02', '1', '2'],
    ['student-03', '0', '1'],
  ]);
});

test("one student's work is added by its name or by --student, and damaged facts are made again", async () => {
  const [lab, out] = [hello(), scratch()];
  const work = scratch({ 'class/a.py': 'print("ho")', 'b/main.py': 'print("hi")', 'main.py': 'print("hi")' });
  const run = (...more) => stepgrade(['grade', lab, '--out', out, ...more], { cwd: work });
  const sheet = () =>
    gradesIn(out).map(({ id, score, attempts, handed_in }) => [id, score, attempts, handed_in].join());
  await run('class');
  await run('b', '--add');
  expect(await run('main.py', '--add')).toMatchObject({ status: 2, stderr: expect.stringContaining('--student') });
  await run('main.py', '--add', '--student', 'a', '--time', '2031-03-04 10:00');
  expect(sheet()).toEqual(['a,1,2,2031-03-04T10:00', 'b,1,1,']);

  const facts = join(out, 'facts/students/b');
  const damage = (...kinds) => {
    for (const name of readdirSync(facts))
      if (kinds.includes(name.split('.')[1])) writeFileSync(join(facts, name), 'x');
  };
  damage('result', 'recordings');
  expect([(await run()).stdout, sheet()[1]]).toEqual([expect.stringContaining('Programs ran 1 time.'), 'b,1,1,']);
  damage('result', 'files');
  expect([await run(), sheet()[1]]).toMatchObject([
    { status: 2, stdout: expect.stringContaining('files.gz is damaged') },
    'b,,1,',
  ]);
  expect([(await run('b', '--add')).status, sheet()[1]]).toEqual([0, 'b,1,1,']);
});

test('a folder of 1.0.0 goes on under its own run numbers, and its students get their files', async () => {
  const [out, released] = [scratch(), 'fixtures/released/1.0.0'];
  cpSync(`${released}/grades`, out, { recursive: true });
  const scores = () => gradesIn(out).map(({ id, score, status, attempts }) => [id, score, status, attempts]);
  const before = scores().map(([id, score, status]) => [id, score, status, '1']);
  const late = scratch({ 'student-05.pdf': '%PDF' });
  const added = await grade(join(late, 'student-05.pdf'), out, '--add');
  expect([added.status, scores()]).toEqual([0, [...before, ['student-05', '', 'ungradable', '1']]]);
  expect(added.stdout).not.toContain('edited');
  const { stdout } = await grade(`${released}/class`, out);
  expect(scores()).toEqual(before);
  expect(stdout).toMatch(/dropped from the sheets \(--add keeps them in\):\n {2}student-05\n/);
  expect(readdirSync(join(out, 'students/student-03'))).toEqual([
    'feedback.html',
    'result-run-1.json',
    'result-run-2.json',
    'result.json',
  ]);
});

test('everyone gets a row, and no score is not a zero', async () => {
  const [{ source }] = generatedClass(1);
  const input = scratch({
    'student01_1_9_guessing_game.py': source,
    'student02_LATE_2_9_essay.pdf': '%PDF',
    'odd..name.py': source,
  });
  const sheets = scratch({
    'roster.csv': 'id,name\n1,Student 01\n2,Student 02\n3,Student 03',
    'book.csv': 'Student,ID,Section,Lab (1)\nA,1,S,\nB,2,S,\n',
  });
  const out = scratch();
  const { stdout, stderr } = await grade(
    input,
    out,
    '--roster',
    join(sheets, 'roster.csv'),
    '--gradebook',
    join(sheets, 'book.csv'),
  );
  expect(gradesIn(out).map(({ id, name, score, status, late }) => [id, name, score, status, late].join('|'))).toEqual([
    '1|Student 01|100|graded|',
    '2|Student 02||ungradable|late',
    '3|Student 03||missing|',
    'odd..name|odd..name|100|graded|',
  ]);
  expect(stderr + stdout).toMatch(
    /Canvas[\s\S]*Handed in nothing:\n {2}3 Student 03\nNot on the roster:\n {2}odd\.\.name/,
  );
  expect(readFileSync(join(out, 'gradebook.csv'), 'utf8')).toBe('Student,ID,Section,Lab (1)\nA,1,S,100.00\nB,2,S,\n');
  expect(readdirSync(join(out, 'students/2'))).toEqual(['feedback.html', 'result.json']);
});

test('a fault of ours gives no score and exit status 3, and is tried again', async () => {
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [
    { turns: [{ type: { from: '^', answer: 'undefined.x' } }] },
  ]);
  const [input, out] = [scratch({ 'a.py': 'input()', 'b.py': 'pass' }), scratch()];
  const run = () => stepgrade(['grade', assignment, input, '--out', out]);
  expect((await run()).status).toBe(3);
  expect(gradesIn(out).map(({ score, status }) => [score, status])).toEqual([
    ['', 'error'],
    ['0', 'graded'],
  ]);
  expect((await run()).stdout).toContain('1 unchanged');
});

test("a folder with someone else's files, or another assignment's grades, is refused", async () => {
  const [input, foreign, out] = [classFolder(generatedClass(1)), scratch({ 'thesis.txt': '' }), scratch()];
  expect(await grade(input, foreign)).toMatchObject({ status: 2, stderr: expect.stringContaining('thesis.txt') });
  expect(readdirSync(foreign)).toEqual(['thesis.txt']);
  await grade(input, out);
  expect((await stepgrade(['grade', 'flower', input, '--out', out])).stderr).toContain(
    'holds the grades of guessing-game',
  );
});

testWith()('without bubblewrap, grade says how to install it, unless told to go without', async () => {
  const assignment = assignmentWith({ language: 'javascript', main: 'main.js' }, [{ transcript: 'hi\n' }]);
  const [input, out] = [scratch({ 'a.js': 'console.log("hi")', 'b.js': ';' }), join(scratch(), 'out')];
  const run = (...more) => stepgrade(['grade', assignment, input, '--out', out, ...more], { env: { PATH: scratch() } });
  expect([await run(), existsSync(out)]).toMatchObject([
    { status: 2, stderr: expect.stringContaining('apt-get install bubblewrap') },
    false,
  ]);
  await run('--no-sandbox');
  expect(JSON.parse(readFileSync(join(out, 'students/a/result.json')))).toMatchObject({ score: 1, sandbox: 'none' });
});
