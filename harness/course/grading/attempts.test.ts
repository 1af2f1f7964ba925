import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { Term } from '../../testing/term.js';

const classOf = (s1, s2 = 'a b') => ({ 's1/main.py': s1, 's2/main.py': s2 });
const policy = { due: '2031-03-04', perDay: '1' };
const add = { add: true };

test.each([
  ['by itself', (term, source) => term.add('s1', source)],
  ['by itself, with times', (term, source, day) => term.add('s1', source, `2031-03-0${day}T10:00`)],
  ['in added downloads', (term, source) => term.grade(classOf(source), add)],
  ['in whole downloads', (term, source) => term.grade(classOf(source))],
  [
    'in whole downloads, with times',
    (term, source, day) => term.grade(classOf(source), { time: `2031-03-0${day}T10:00` }),
  ],
])('a student who hands in A, B and A again %s is graded on A', async (_, handIn) => {
  const term = new Term();
  for (const [index, source] of ['a', 'b', 'a'].entries()) {
    await handIn(term, source, index + 1);
    expect(term.sheet('score')[0]).toBe(source === 'a' ? '6' : '4');
  }
  const before = term.sheet('score', 'attempts', 'handed_in');
  await handIn(term, 'a', 3);
  expect(term.sheet('score', 'attempts', 'handed_in')).toEqual(before);
});

test('a download that still holds earlier work does not displace what was sent in, unless it is a new upload', async () => {
  const term = new Term();
  const canvas = (upload) => ({ [`one_11_${upload}_main.py`]: 'a', 'two_12_902_main.py': 'a' });
  await term.grade(canvas(901));
  await term.add('11', 'b');
  for (const flags of [{}, add])
    expect(await term.grade(canvas(901), flags)).toMatch(/is an earlier attempt.*\n {2}11\n/);
  expect(term.sheet('score', 'attempts')).toEqual(['4 2', '6 1']);
  await term.grade(canvas(903));
  expect(term.sheet('score', 'attempts')).toEqual(['6 3', '6 1']);
});

test('work with no time is listed, --time can come later, and handed_in is the time in force', async () => {
  const term = new Term();
  await term.grade(classOf('a'));
  expect((await term.decide(policy)).published.flags).toEqual([expect.stringMatching(/^s1, s2: the work has no time/)]);
  await term.grade(classOf('a b'), add);
  expect(await term.grade(classOf('a b'), { ...add, time: '2031-03-06T10:00' })).toContain('s1: 10 → 8');
  expect(await term.grade(classOf('a b'), { ...add, time: '2031-03-09T10:00' })).toContain('--time changed nothing');
  expect(term.sheet('score', 'handed_in')).toEqual(['8 2031-03-06T10:00', '10']);
  expect(await term.grade(undefined, { time: '2031-03-04T10:00' })).not.toContain('no time');
  await term.add('s1', 'a b', '2031-03-05T10:00');
  await term.decide({ student: 's2', handedIn: '2031/3/7 9:00 PM' });
  expect(term.sheet('score', 'attempts', 'handed_in')).toEqual(['9 2 2031-03-05T10:00', '7 1 2031-03-07T21:00']);
});

test('work that Canvas calls on time is listed once, and takes no --time', async () => {
  const term = new Term();
  await term.grade({ 'one_11_901_main.py': 'a', 'two_LATE_12_902_main.py': 'a' }, { time: '2031-03-06T10:00' });
  const { flags, remarks } = (await term.decide(policy)).published;
  expect([term.sheet('score'), flags, remarks]).toEqual([['6', '4'], [], [expect.stringMatching(/no time.*: 11$/)]]);
});

test("Moodle's times come from its worksheet, and an old worksheet does not date new work", async () => {
  const term = new Term();
  const download = (source) => ({
    'One_1_assignsubmission_file/main.py': source,
    'Two_2_assignsubmission_file/main.py': 'a',
  });
  const worksheet = (...times) => {
    const rows = ['One', 'Two'].map((name, n) => `Participant ${n + 1},${name},Submitted - late,,"${times[n]}"\n`);
    const text = `Identifier,Full name,Status,Grade,Last modified (submission)\n${rows.join('')}`;
    return { gradebook: join(scratch({ 'w.csv': text }), 'w.csv') };
  };
  const sheet = () => term.sheet('score', 'handed_in');
  const said = await term.grade(download('a'), worksheet('Tuesday, 4 March 2031, 2:59 PM', '03/05/2031 10:00'));
  expect(said).toMatch(/on line 3 of the worksheet was not taken.*could be/);
  await term.decide(policy);
  expect(sheet()).toEqual(['6 2031-03-04T14:59', '5']);
  expect(await term.grade(download('a b'))).toContain('1: the work has no time');
  expect(sheet()).toEqual(['10', '5']);
  await term.grade(undefined, worksheet('Friday, 7 March 2031, 2:59 AM', '2031-03-06 10:00'));
  expect(sheet()).toEqual(['7 2031-03-07T02:59', '4 2031-03-06T10:00']);
  expect(await term.grade(undefined, worksheet('2031-03-09', '-'))).toMatch(/has a later time.*\n {2}1\n/);
  expect(sheet()).toEqual(['7 2031-03-07T02:59', '4 2031-03-06T10:00']);
});

test.each([
  ['s2/main.py', ''],
  ['s2/homework.py', ''],
  ['s2/src/main.py', ''],
  ['s2/homework.py', 's2'],
  ['s2/src/main.py', 's2'],
])("--add finds the student in %s, given '%s'", async (path, within) => {
  const term = new Term();
  await term.grade(classOf('a', 'a'));
  await term.grade(join(scratch({ [path]: 'a b' }), within), add);
  expect(term.sheet('id', 'score')).toEqual(['s1 6', 's2 10']);
});

test('--add finds a new student in a folder of their own', async () => {
  const term = new Term();
  await term.grade(classOf('a', 'a'));
  await term.grade({ 's3/src/main.py': 'b' }, add);
  await term.grade({ 's4/homework.py': 'b' }, add);
  await term.grade(join(scratch({ 'late/late/s5/main.py': 'b' }), 'late'), add);
  expect(term.sheet('id')).toEqual(['s1', 's2', 's3', 's4', 's5']);
});

test('files that were sent in on time keep that attempt when they are uploaded again late', async () => {
  const term = new Term();
  await term.add('s1', 'a', '2031-03-04T10:00');
  await term.grade({ 'Lab 1_s1_attempt_2031-03-06-12-00-00_main.py': 'a' });
  await term.decide(policy);
  await term.decide({ attempts: 'best' });
  expect(term.sheet('score', 'attempt', 'attempts')).toEqual(['6 1 2']);
});
