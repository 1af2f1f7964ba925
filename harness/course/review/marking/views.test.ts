import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MarkedTerm, program } from '../../../testing/marking.js';
import { Marking } from '../../marking/marking.js';
import { saveEdit } from './save.js';
import { sightOf } from './sight.js';
import { markingView, workView } from './views.js';

async function opened(term) {
  const graded = await term.open();
  const marking = new Marking(graded);
  return [marking, sightOf(graded, marking, { marker: 'ta-1' })];
}

test('a comment that names its student is not offered for the same code of another', async () => {
  const term = await MarkedTerm.of({ s1: program(), s2: program() });
  await term.mark('s1', { comments: [{ text: 'See me about your illness, s1' }, { text: 'Well done' }] });
  const [{ mark }] = workView(...(await opened(term)), 's2').steps[0].offers;
  expect(mark.comments.map(({ text }) => text)).toEqual(['Well done']);
});

test('a key that was meant for earlier work moves no comment to a wrong line', async () => {
  const term = await MarkedTerm.of({ s1: program('x = 1\ny = 2\n') });
  await term.mark('s1', { comments: [{ text: 'About x', at: { file: 'main.py', line: 1 } }] });
  const [marking, sight] = await opened(term);
  const { work } = marking.work('s1');
  await term.add('s1', program('y = 2\nx = 1\n'));
  const request = { student: 's1', step: 'style', work, seen: [], edit: { items: { names: true } } };
  expect(() => saveEdit(marking, sight, request)).toThrow('New work has just come');
});

test('the shares hide names from markers, and not from the instructor', async () => {
  const graded = await (await MarkedTerm.of()).open();
  const marking = new Marking(graded);
  marking.share({ by: 'instructor', markers: ['ta-1'], hideNames: true });
  const [marker, instructor] = [{ marker: 'ta-1' }, {}].map((viewer) => sightOf(graded, marking, viewer));
  expect(marker.shown('s1')).toMatch(/^work-\w{5}$/);
  expect([instructor.shown('s1'), instructor.alias('s1')]).toEqual(['s1', marker.shown('s1')]);
});

test('with names hidden, a comment that is edited, or removed and put back, keeps the name in it', async () => {
  const term = await MarkedTerm.of({ s1: program() });
  await term.mark('s1', { comments: [{ text: 'Well done, s1' }] });
  const graded = await term.open();
  const marking = new Marking(graded);
  const sight = sightOf(graded, marking, { marker: 'ta-1', hideNames: true });
  const saved = (edit) => {
    const { work, steps } = marking.work('s1');
    const seen = steps[0].marks.map(({ id }) => id);
    saveEdit(marking, sight, { student: sight.shown('s1'), step: 'style', work, seen, edit });
    return marking.work('s1').steps[0].marks[0].comments.map(({ text }) => text);
  };
  const [old, edited] = [[{ text: 'Well done, ▒▒▒' }], [{ text: 'Very well done, ▒▒▒!' }]];
  expect(saved({ remove: old, add: edited })).toEqual(['Very well done, s1!']);
  expect(saved({ remove: edited })).toEqual([]);
  expect(saved({ add: edited })).toEqual(['Very well done, s1!']);
});

test('a student with an item in dispute does not show as marked', async () => {
  const term = await MarkedTerm.of();
  const laptop = term.copy();
  await term.mark('s1', { items: ['names'] });
  for (const [index, folder] of [term.out, laptop].entries())
    (await term.marking(folder)).saveItem({ by: 'ta-1', step: 'style', id: 'names', points: -1 - index });
  cpSync(join(laptop, 'marks'), join(term.out, 'marks'), { recursive: true });
  expect(markingView(...(await opened(term))).works[0].steps).toMatchObject([
    { isDisputed: true, flags: ['disputed item'] },
  ]);
});
