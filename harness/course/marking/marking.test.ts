import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { items, MarkedTerm, program } from '../../testing/marking.js';
import { scratch } from '../../testing/scratch.js';
import { labOf, Term } from '../../testing/term.js';
import { feedbackOf } from '../publish/feedback.js';

const at = (line) => ({ file: 'main.py', line });
const file = (text) => join(scratch({ 'sheet.csv': text }), 'sheet.csv');

test('work has no score in any sheet until it is marked, and marks stay between 0 and the points', async () => {
  const term = new MarkedTerm();
  const gradebook = file(
    'Student,ID,SIS Login ID,Lab 1 (7)\nPoints Possible,,,20\nOne,1,s1,\nTwo,2,s2,\nThree,3,s3,\n',
  );
  const said = await term.grade(
    { 's1/main.py': program(), 's2/main.py': '# a\nx', 's3/main.py': program() },
    { gradebook },
  );
  const book = () =>
    readFileSync(join(term.out, 'gradebook.csv'), 'utf8')
      .trim()
      .split(/\r?\n/)
      .slice(2)
      .map((line) => line.split(',')[3]);
  const sheet = () => term.sheet('status', 'score', 'computed_score', 'max_score', 'A', 'style');
  expect(said).toContain('3 are unmarked');
  expect([sheet(), book()]).toEqual([Array(3).fill('unmarked   20 6'), ['', '', '']]);
  expect(JSON.parse(term.page('s1', 'result.json'))).toMatchObject({
    score: null,
    maxScore: 20,
    grading: { status: 'unmarked' },
  });
  expect(term.page('s1')).toContain('this is not your score');

  await term.mark('s1', { items: ['neat'] });
  await term.mark('s2', { items: ['names', 'copied'] });
  await term.publish();
  expect(sheet()).toEqual(['graded 20 20 20 6 10', 'graded 6 6 20 6 0', 'unmarked   20 6']);
  expect(book()).toEqual(['20.00', '6.00', '']);
});

test('a rubric can be added to a graded class, and changed, with no program run', async () => {
  const term = new MarkedTerm();
  const withRubric = term.lab;
  term.lab = labOf();
  await term.grade({ 's1/main.py': program(), 's2/main.py': program() });
  term.lab = withRubric;
  expect(await term.grade()).toContain('No program ran.');
  for (const id of ['s1', 's2']) await term.mark(id, { items: ['names', 'magic'] });

  const marking = await term.marking();
  marking.saveItem({ by: 'ta-2', step: 'style', id: 'names', points: -1, text: 'Say what it holds' });
  await term.publish();
  expect([term.sheet('score'), term.page('s2').includes('Say what it holds')]).toEqual([['17', '17'], true]);

  // The spec's later change of the points goes over the marker's, whose text stays.
  term.lab = labOf({ rubric: { style: [10, [{ ...items[0], points: -4 }]] } });
  expect(await term.grade()).toMatch(
    /No program ran.*s1, s2: step style is marked with the item magic, which is not in/s,
  );
  expect([term.sheet('score'), term.page('s1').includes('Say what it holds')]).toEqual([['16', '16'], true]);

  term.lab = labOf({ rubric: { design: [10, items] } });
  expect(await term.grade()).toContain('step style has 2 marks, but the assignment has no rubric with that id');
});

test('markers add items, which keep their order', async () => {
  const term = await MarkedTerm.of();
  const marking = await term.marking();
  const add = (text, points) => marking.saveItem({ by: 'ta-1', step: 'style', text, points });
  const long = add('Long lines', -0.5);
  expect(() => add('Long lines', -1)).toThrow('has this item already');
  expect(() => add('Odd', -0.001)).toThrow('two decimals');
  await term.mark('s1', { items: [long.id] });
  marking.saveItem({ by: 'ta-2', step: 'style', id: long.id, points: -1.5 });
  expect(marking.rubrics()[0].items.at(-1)).toEqual({ ...long, points: -1.5, addedBy: 'ta-1' });
  expect(marking.students()[0].steps[0].score).toBe(8.5);
});

test('on new work a mark is flagged, and its comments follow their lines or say that they could not', async () => {
  const term = await MarkedTerm.of({ s1: program('x = 1\ny = 2\nz = 3\n') });
  await term.mark('s1', {
    items: ['names'],
    comments: [
      { text: 'About y', at: at(2) },
      { text: 'About z', at: at(3) },
    ],
  });
  expect(await term.grade()).not.toContain('To look at');
  expect(await term.add('s1', program('import os\n\nx = 1\ny = 2\nzed = 3\n'))).toContain(
    's1: the files have changed since ta-1 marked step style, and 1 comment could not follow its line',
  );
  const [standing] = (await term.open()).standings();
  expect(standing.score).toBe(17);
  expect(feedbackOf(standing, (await term.open()).facts.outline, 'text')).toMatch(
    /main\.py:4\n {2}\| y = 2\n {2}> About y\n\n {2}main\.py:3 of your earlier work.*\n {2}\| z = 3\n {2}> About z/,
  );
  await term.mark('s1', standing.marks[0].marks[0]);
  expect([await term.publish(), term.page('s1').includes('About z')]).toEqual([[], true]);
});

test('lateness, the best attempt and decisions work with marks', async () => {
  const term = new MarkedTerm();
  await term.add('s1', '# a\nx', '2031-03-04T12:00');
  await term.add('s1', program(), '2031-03-05T12:00');
  await term.add('s2', program(), '2031-03-04T12:00');
  await term.decide({ due: '2031-03-04T23:59', perDay: '10%' });
  await term.decide({ attempts: 'best' });
  await term.decide({ student: 's1', step: 'style', change: '+1' });
  await term.decide({ student: 's1', change: '-0.5' });
  const sheet = () => term.sheet('status', 'attempt', 'score', 'late_penalty');
  expect(sheet()).toEqual(['unmarked 2', 'unmarked 1']);
  await term.mark('s1', { items: ['names'] });
  const { decision } = await term.decide({ student: 's2', step: 'style', score: '4' });
  expect(sheet()).toEqual(['graded 2 15.5 2', 'graded 1 14']);
  await (await term.open()).undo(decision.id);
  await term.decide({ student: 's2', score: '19' });
  expect([sheet()[1], term.page('s2')]).toEqual(['graded 1 19', expect.stringContaining('19 <small>of 20')]);
  await term.decide({ student: 's2', excuse: 'true' });
  expect((await term.marking()).progress()).toMatchObject({ total: 1, marked: 1 });
});

test("a group is marked once, by any member's name, and the mark reaches them all", async () => {
  const term = new MarkedTerm();
  const roster = file('name,canvas_user_id,group_name\nOne,1,Team A\nTwo,2,Team A\n');
  await term.grade({ 'teama_1_7_main.py': program() }, { roster });
  await term.decide({ student: 'Two', change: '-1' });
  await term.mark('Two', { items: ['names'] });
  await term.publish();
  expect([term.sheet('score'), (await term.marking()).students().length]).toEqual([['17', '16'], 1]);
});

test('marks and comments stay text', async () => {
  const term = await MarkedTerm.of({ s1: program('x = "<img src=a>"\n') });
  const awkward =
    '<script>alert(1)</script> [a](javascript:alert(1)) ![b](https://example.com/b.png) \x1b[2J\n::error::x\n\n**bold** `a<b`';
  const { id } = (await term.marking()).saveItem({ by: 'ta-1', step: 'style', text: '<i>=1+1</i>', points: -1 });
  await term.mark('s1', { items: [id], comments: [{ text: awkward, at: at(1), item: id }] });
  await term.publish();
  const page = term.page('s1');
  expect(page).toContain('<strong>bold</strong> <code>a&lt;b</code>');
  expect(page).not.toMatch(/<script|<img|<i>|href="javascript|ta-1/);
  const graded = await term.open();
  const text = feedbackOf(graded.standings()[0], graded.facts.outline, 'text');
  expect([page + text].filter((all) => all.includes('\x1b') || /^\s*::/m.test(text))).toEqual([]);
  expect(text).toContain('-1  <i>=1+1</i>');
});

test('a mark that does not fit is refused, and nothing is saved', async () => {
  const term = new MarkedTerm();
  await term.grade({ 's1/main.py': program(), 's2/notes.pdf': '%PDF' });
  const refusals = [
    ['s1', { items: ['name'] }, 'Did you mean "names"'],
    ['s1', { step: 'A' }, 'not a step that is marked by hand. Give style.'],
    ['s1', { comments: [{ text: 'x', at: at(3) }] }, 'main.py has 2 lines.'],
    ['s1', { comments: [{ text: 'x', at: { file: '../a.py', line: 1 } }] }, 'It has main.py.'],
    ['s1', { comments: [{ text: 'x'.repeat(10_001) }] }, 'at most 10000'],
    ['s1', { by: 'a\nb' }, "marker's name"],
    ['s2', {}, 'could not be graded'],
    ['s9', {}, 'no student "s9"'],
  ];
  for (const [id, mark, message] of refusals) await expect(term.mark(id, mark)).rejects.toThrow(message);
  expect((await term.open()).markFiles.read().entries).toEqual([]);
  const plain = new Term();
  await plain.grade({ 's1/main.py': program() });
  await expect(term.mark('s1', {}, plain.out)).rejects.toThrow('No step of this assignment is marked by hand');
});

test('the class is shared out evenly, and nobody moves when a student comes late', async () => {
  const term = await MarkedTerm.of(Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((n) => [`s${n}`, program()])));
  await term.mark('s1', { by: 'TA-2', items: ['names'] });
  const marking = await term.marking();
  marking.share({ by: 'instructor', markers: ['ta-1', ' ta-2', 'ta-3'], hideNames: true });
  const shares = () => marking.students().map(({ marker }) => marker);
  const before = shares();
  expect([before[0], marking.shares().hideNames]).toEqual(['TA-2', true]);
  expect(marking.progress().markers.map(({ left }) => left)).toEqual([2, 2, 2]);
  await term.add('s8', program());
  expect(shares()).toEqual([...before, expect.stringMatching(/^ta-/i)]);
  await term.mark('s2', { by: 'ta-2', items: ['names', 'magic'] });
  expect(marking.progress()).toMatchObject({ total: 8, marked: 2 });
  expect(marking.progress().markers[1].steps[0]).toMatchObject({
    marked: 2,
    mean: 6,
    uses: [{ count: 2 }, { count: 1 }, { count: 0 }, { count: 0 }],
  });
});

test('an assignment may have no step but a rubric', async () => {
  const term = new MarkedTerm();
  term.lab = labOf({ steps: {}, rubric: { style: [10, items] } });
  await term.grade({ 's1/Main.py': program() });
  await term.mark('s1', { items: ['names'] });
  await term.publish();
  expect([term.sheet('score', 'max_score'), term.page('s1').includes('[object')]).toEqual([['7 10'], false]);
});
