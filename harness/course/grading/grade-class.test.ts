import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { inZone, labOf, Term } from '../../testing/term.js';
import { Store } from '../folder/store.js';
import { feedbackFiles } from '../intake/hand-back.js';

const file = (text) => join(scratch({ 'sheet.csv': text }), 'sheet.csv');
const policy = { due: '2031-03-04T23:59', perDay: '1' };

/** Handed in at 22:00 in New York. */
async function dueInNewYork() {
  const term = new Term();
  await inZone('America/New_York', async () => {
    const flags = { time: '2031-03-05T03:00Z', options: { sandbox: 'off', seed: 7 } };
    expect(await term.grade({ 's1/main.py': 'a b' }, flags)).toContain("America/New_York, which is this machine's");
    await term.decide(policy);
  });
  return term;
}

test('a folder keeps its zone and its seed, until it is given others', async () => {
  const term = await dueInNewYork();
  await inZone('Asia/Tokyo', async () => {
    expect(await term.grade()).toMatch(/^1 of 1 student graded \(1 unchanged(?!.*zone)/s);
    expect((await term.decide({ student: 's1', comment: 'Good' })).moves).toEqual([]);
  });
  expect((await (await term.open()).setZone('UTC')).moves).toMatchObject([{ id: 's1', from: 10, to: 9 }]);
  expect(await term.grade(undefined, { zone: 'America/Chicago' })).toContain('s1: 9 → 10');
});

test.each([
  ['America/New_York', []],
  ['Europe/Berlin', [{ id: 's1', from: 10, to: 9 }]],
])('a folder of 1.1.0 that is opened in %s takes that zone once, and says so', async (zone, moves) => {
  const term = await dueInNewYork();
  const store = new Store(term.out);
  const { outline, members, absent } = store.classFacts();
  store.write('class', { outline, members, absent });
  rmSync(store.path('facts/finals.gz'));
  const republish = async () => (await term.open()).republish();
  expect(await inZone(zone, republish)).toMatchObject({
    moves,
    published: { ofZone: [expect.stringContaining(zone)] },
  });
  expect(await inZone('Asia/Tokyo', republish)).toMatchObject({ moves: [], published: { ofZone: [] } });
  expect(store.classFacts()).toMatchObject({ zone, seed: 7 });
});

test.each([
  ['Windows-1252', (text) => Buffer.from(text.replace('’', '\x92'), 'latin1')],
  ['UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le')],
  ['big-endian UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
])('a folder of 1.1.0 keeps every letter of a roster and gradebook in %s', async (_, saved) => {
  const term = new Term();
  await term.grade({ 's1/main.py': 'a b' });
  const store = new Store(term.out);
  const { outline, members, absent } = store.classFacts();
  const kept = (text) => ({ path: 'sheet.csv', data: saved(text).toString('base64') });
  const book = (grade) => `Student,ID,SIS Login ID,Lab (55)\nPoints Possible,,,10\n"O’Ré, Zoë",1,s1,${grade}\n`;
  const sheets = { roster: kept('ID,Name\ns1,Zoë O’Ré\ns2,Søren\n'), gradebook: kept(book('')) };
  store.write('class', { outline, members, absent, ...sheets });
  await term.grade();
  expect(term.sheet('name')).toEqual(['Zoë O’Ré', 'Søren']);
  expect(readFileSync(store.path('gradebook.csv'), 'utf8')).toBe(`\ufeff${book('10.00')}`);
});

test('an extension never leaves less time than the class has', async () => {
  const term = new Term();
  await term.grade({ 's1/main.py': 'a b' }, { time: '2031-03-09T12:00' });
  await term.decide(policy);
  await term.decide({ student: 's1', extend: '2031-03-06' });
  expect(term.sheet('score')).toEqual(['7']);
  await term.decide({ due: '2031-03-11' });
  expect(term.sheet('score', 'decisions')).toEqual(['10']);
});

test('every command lists the final scores that moved, and the decisions that no longer fit', async () => {
  const term = new Term();
  await term.grade({ 's1/main.py': 'b', 's2/main.py': 'a', 's3/main.py': 'b' });
  await term.decide({ student: 's1', step: 'A', score: '6' });
  await term.decide({ student: 's2', score: '9' });
  await term.decide({ student: 's3', step: 'B', score: '3' });
  term.lab = labOf({ steps: { A: [3, 'a'], B: [6, 'b'] } });
  const said = await term.grade();
  expect(said).toContain('Scores that moved:\n  s1: 10 → 9\nTo look at:\n  s1: step A has only 3 points');
  expect(said).toContain('s3: this was out of 4, and is now out of 6');
  writeFileSync(join(term.out, 'adjustments.yaml'), 'decisions: []');
  expect((await term.decide({ student: 's1', comment: 'Good' })).moves.map(({ id, to }) => [id, to])).toEqual([
    ['s1', 6],
    ['s2', 3],
    ['s3', 6],
  ]);
});

const moodle = {
  download: { 'Team A_2_assignsubmission_file/main.py': 'a b' },
  sheets: () => ({
    gradebook: file(
      `Identifier,Full name,Email address,Group,Maximum Grade,Grade\n${[1, 2, 3].map((n) => `Participant ${n},Student 0${n},s${n}@example.org,Team A,10,\n`).join('')}`,
    ),
  }),
  names: ['1', 'Participant 2', 's3@example.org'],
};
const canvas = {
  download: { 'teama_2_901_main.py': 'a b' },
  sheets: () => ({
    roster: file(`name,canvas_user_id,group_name\n${[1, 2, 3].map((n) => `Student 0${n},${n},Team A\n`).join('')}`),
    gradebook: file(
      `Student,ID,Section,Lab 1 (8)\nPoints Possible,,,10\n${[1, 2, 3].map((n) => `Student 0${n},${n},A,\n`).join('')}`,
    ),
  }),
  names: ['1', 'Student 02', 'member-3'],
};

test.each(Object.entries({ moodle, canvas }))(
  'one member of a %s group is scored, extended or excused',
  async (site, { download, sheets, names }) => {
    const term = new Term();
    const grades = () =>
      parse(readFileSync(join(term.out, 'gradebook.csv')))
        .slice(-3)
        .map((cells) => cells.at(-1));
    const late = Object.keys(download)[0].replace('teama_', 'teama_LATE_');
    await term.grade({ [late]: 'a b' }, { ...sheets(), time: '2031-03-06T12:00' });
    await term.decide(policy);
    const scored = await term.decide({ student: names[0], score: '4', why: 'Did a part' });
    expect(scored.moves).toMatchObject([{ id: 'member-1', from: 8, to: 4 }]);
    await term.decide({ student: names[1], extend: '2031-03-06' });
    await term.decide({ student: '2', change: '-1' });
    expect(grades()).toEqual(['4.00', '9.00', '7.00']);
    await term.decide({ student: names[2], excuse: 'true' });
    await term.grade();
    expect(grades()).toEqual(['4.00', '9.00', site === 'canvas' ? 'EX' : '']);

    const graded = await term.open();
    const { files, leftOut } = feedbackFiles(graded.standings(), graded.facts, site);
    expect([files.length, String(Buffer.from(files[0].data)).includes('Did a part'), leftOut.length]).toEqual([
      1,
      false,
      3,
    ]);
    const page = join(term.out, 'students/2/members/member-1/feedback.html');
    expect(readFileSync(page, 'utf8')).toContain('Did a part');
    expect((await graded.undo(scored.decision.id)).moves).toMatchObject([{ id: 'member-1', from: 4, to: 7 }]);
    expect([grades()[0], existsSync(page)]).toEqual(['7.00', false]);
  },
);
