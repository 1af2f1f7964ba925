import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MarkedTerm } from '../../testing/marking.js';
import { scratch } from '../../testing/scratch.js';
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
  const [first, second] = marking.rivals();
  const target = { by: 'instructor', student: 's1', step: 'style' };
  expect(() => marking.keep(target, 'ta-1')).toThrow(first.marks[0].id);
  marking.keep(target, first.marks.find(({ score }) => score === 8).id);
  await term.mark('s2', { by: 'instructor', items: ['names'], replaces: second.marks.map(({ id }) => id) });
  copyMarks(laptop, term.out);
  expect([await term.publish(), term.sheet('score')]).toEqual([[], ['18', '17']]);
});

test('an item that is set on two copies is listed', async () => {
  const term = await MarkedTerm.of();
  const laptop = term.copy();
  for (const [folder, points] of [
    [term.out, -1],
    [laptop, -2],
  ])
    (await term.marking(folder)).saveItem({ by: `ta${points}`, step: 'style', text: 'Long lines', points });
  copyMarks(laptop, term.out);
  expect(await term.publish()).toEqual([
    expect.stringMatching(/^item long-lines-\w+ of step style was set on two copies/),
  ]);
  expect((await term.marking()).rubrics()[0].items).toHaveLength(5);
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
});
