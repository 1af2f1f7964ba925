import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { items, MarkedTerm } from '../../testing/marking.js';
import { scratch } from '../../testing/scratch.js';
import { labOf } from '../../testing/term.js';
import { Store } from '../folder/store.js';
import { MarkFiles } from './files.js';

const copyMarks = (from, to) => cpSync(join(from, 'marks'), join(to, 'marks'), { recursive: true });
const namesIn = (folder) => readdirSync(join(folder, 'marks'));

test('however copies are laid over each other, none loses an entry that it has had', () => {
  const copy = fc.nat(2);
  const step = fc.oneof(
    fc.record({ on: copy, by: fc.constantFrom('ta-1', 'ta-2', '../x') }),
    fc.record({ on: copy, from: copy }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const copies = [0, 1, 2].map(() => ({ folder: scratch({ 'marks/.keep': '' }), had: new Set() }));
      for (const [index, { on, by, from }] of steps.entries()) {
        const { folder, had } = copies[on];
        const files = new MarkFiles(new Store(folder));
        if (by) files.add({ kind: 'removal', id: String(index), by, time: '', replaces: [] });
        else if (from !== on) copyMarks(copies[from].folder, folder);
        for (const id of by ? [String(index)] : copies[from].had) had.add(id);
        expect(new Set(files.read().entries.map(({ id }) => id))).toEqual(had);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a marker keeps one file, and an older copy of it brings nothing back', async () => {
  const term = await MarkedTerm.of();
  await term.mark('s1', { items: ['names'] });
  await term.mark('s2');
  const old = term.copy();
  await term.mark('s1', { items: ['magic'] });
  (await term.marking()).remove({ by: 'ta-1', student: 's2', step: 'style' });
  expect(namesIn(term.out)).toEqual([expect.stringMatching(/^ta-1\./)]);
  copyMarks(old, term.out);
  expect([await term.publish(), term.sheet('score')]).toEqual([[], ['18', '']]);
});

test('two marks for one step are listed, and give no score while they differ', async () => {
  const term = await MarkedTerm.of();
  const laptop = term.copy();
  await term.mark('s1', { items: ['names'] });
  await term.mark('s1', { items: ['magic'] }, laptop);
  await term.mark('s2', { comments: [{ text: 'From one' }] });
  await term.mark('s2', { by: 'ta-2', comments: [{ text: 'From another' }] });
  copyMarks(laptop, term.out);
  expect(await term.publish()).toEqual([
    expect.stringMatching(/^s1: .* 2 marks that differ.*ta-1 gives 7 \(names\)/),
    expect.stringMatching(/^s2: .* 2 marks that agree/),
  ]);
  expect(term.sheet('status', 'score')).toEqual(['unmarked', 'graded 20']);
  expect(term.page('s2')).toMatch(/From one.*From another|From another.*From one/s);

  const marking = await term.marking();
  const [first, second] = marking.students().map(({ steps }) => steps[0]);
  const target = { by: 'instructor', student: 's1', step: 'style' };
  expect(() => marking.keep(target, 'ta-1')).toThrow(first.marks[0].id);
  marking.keep(target, first.marks.find(({ score }) => score === 8).id);
  await term.mark('s2', { by: 'instructor', items: ['names'], replaces: second.marks.map(({ id }) => id) });
  copyMarks(laptop, term.out);
  expect([await term.publish(), term.sheet('score')]).toEqual([[], ['18', '17']]);
});

test('an item with other points on two copies gives no score, until it is set again or the spec changes it', async () => {
  const term = await MarkedTerm.of();
  const laptop = term.copy();
  for (const [folder, points] of [
    [term.out, -1],
    [laptop, -2],
  ]) {
    const marking = await term.marking(folder);
    for (const item of [{ id: 'long', text: 'Long lines' }, { id: 'names' }])
      marking.saveItem({ by: `ta${points}`, step: 'style', points, ...item });
  }
  await term.mark('s1', { items: ['names'] });
  await term.mark('s2', { items: ['long'] });
  copyMarks(laptop, term.out);
  expect((await term.publish()).join('\n')).toMatch(
    /--item names --points POINTS\n.*--item long --points POINTS\ns1: .*names.*\ns2: .*long/,
  );
  expect(term.sheet('status', 'computed_score', 'note')[0]).toMatch(/^unmarked {2}Step style has the item names/);

  (await term.marking()).saveItem({ by: 'instructor', step: 'style', id: 'long', points: -2 });
  term.lab = labOf({ rubric: { style: [10, [{ ...items[0], points: -2.5 }]] } });
  expect(await term.grade()).not.toContain('To look at');
  expect(term.sheet('score')).toEqual(['17.5', '18']);
  term.lab = labOf({ rubric: { style: [10, items] } });
  await term.grade();
  expect(term.sheet('score')).toEqual(['17', '18']);
});

test("an item's text and points merge apart, and two new items with one id are not taken for one", async () => {
  const term = await MarkedTerm.of();
  const laptop = term.copy();
  const save = async (folder, item) => (await term.marking(folder)).saveItem({ by: 'ta-1', step: 'style', ...item });
  await save(term.out, { id: 'names', points: -1 });
  await save(laptop, { id: 'names', text: 'Say what it holds', points: -3 });
  await save(term.out, { id: 'extra', text: 'No docstring', points: -1 });
  await save(laptop, { id: 'extra', text: 'No tests', points: -1 });
  await term.mark('s1', { items: ['names'] });
  await term.mark('s2', { items: ['extra'] });
  copyMarks(laptop, term.out);
  await term.publish();
  expect([term.sheet('score'), term.page('s1').includes('Say what it holds')]).toEqual([['19', ''], true]);
  await save(term.out, { id: 'extra', text: 'No docstring' });
  expect([await term.publish(), term.sheet('score')]).toEqual([[], ['19', '19']]);
});

test('an added item can be removed, and is in dispute if another copy gave it meanwhile', async () => {
  const term = await MarkedTerm.of();
  const [marking, long] = [await term.marking(), { by: 'ta-1', step: 'style', id: 'long' }];
  const add = () => marking.saveItem({ ...long, text: 'Long lines', points: -1 });
  const ids = () => marking.rubrics()[0].items.map(({ id }) => id);
  add();
  const at = { file: 'main.py', line: 1 };
  await term.mark('s1', {
    items: ['names', 'long'],
    comments: ['', 'Wrap it'].map((text) => ({ text, at, item: 'long' })),
  });
  const laptop = term.copy();
  expect(() => marking.removeItem({ ...long, id: 'names' })).toThrow("is the spec's");
  expect(marking.removeItem(long).students).toEqual(['s1']);
  expect([await term.publish(), term.sheet('score'), ids().includes('long')]).toEqual([[], ['17', ''], false]);
  expect(term.page('s1').match(/Long lines|Wrap it/g)).toEqual(['Wrap it']);

  await term.mark('s2', { by: 'ta-2', items: ['long'] }, laptop);
  copyMarks(laptop, term.out);
  expect([(await term.publish())[0], term.sheet('score')]).toEqual([
    expect.stringContaining('ta-1 removed it'),
    ['17', ''],
  ]);
  add();
  expect([await term.publish(), term.sheet('score')]).toEqual([[], ['17', '19']]);
});

test("in a folder that is graded afresh, a change holds if the spec's value is the one that it went over", async () => {
  const term = await MarkedTerm.of();
  const marking = await term.marking();
  await term.mark('s1', { items: ['names'] });
  await term.mark('s2', { items: ['copied'] });
  marking.saveItem({ by: 'ta-1', step: 'style', id: 'names', points: -1 });
  term.lab = labOf({ rubric: { style: [10, items.map((item) => ({ ...item, points: -5 }))] } });
  await term.grade();
  marking.saveItem({ by: 'ta-1', step: 'style', id: 'copied', points: -2 });
  const fresh = await MarkedTerm.of(undefined, term.lab);
  copyMarks(term.out, fresh.out);
  expect([await fresh.publish(), fresh.sheet('score')]).toEqual([[], ['15', '18']]);
});

test("a sync tool's copies are read in any spelling, and damage is named", async () => {
  const term = await MarkedTerm.of();
  const laptop = term.copy();
  await term.mark('s1', { items: ['names'] }, laptop);
  await term.mark('s2', {}, term.out);
  const text = readFileSync(join(laptop, 'marks', namesIn(laptop)[0]), 'utf8');
  const path = (name) => join(term.out, 'marks', name);
  writeFileSync(path('ta-1 (conflicted copy 2031-03-04).jsonl'), `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`);
  writeFileSync(path('ta-1.jsonl.sync-conflict'), text.slice(0, 60));
  for (const litter of ['._ta-1.jsonl', 'ta-1.jsonl.partial', 'desktop.ini']) writeFileSync(path(litter), '\0');
  expect([await term.publish(), term.sheet('score')]).toEqual([[], ['17', '20']]);
  appendFileSync(path('ta-1.jsonl.sync-conflict'), '\n{"kind": "mark"}\n');
  expect(await term.publish()).toEqual([expect.stringContaining('ta-1.jsonl.sync-conflict:2 is damaged')]);
  // Cut within its id, a line begins like every other.
  for (const cut of ['', text.slice(0, 7)]) {
    writeFileSync(path('ta-1.jsonl.sync-conflict'), cut);
    expect(await term.publish()).toEqual([expect.stringContaining('sync-conflict:1 is damaged')]);
  }
});
