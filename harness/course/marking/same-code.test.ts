import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MarkedTerm, program } from '../../testing/marking.js';
import { follow } from './lines.js';

const at = (line) => ({ file: 'main.py', line });
const area = 'def area(r):\n    x = r * r\n    if x > 0:\n        return 3 * x\n    return 0\n';
const disguised =
  '\n# Mine\ndef size( radius ):\n  """Area."""\n  sq=radius*radius\n\n  if sq>0: return 3*sq\n  return 0\n';

test('what the same code got is offered at its own lines, and unequal marks on it are listed', async () => {
  const term = await MarkedTerm.of({
    s1: program(area),
    s2: program(disguised),
    s3: program(`def other(): return 1\n${area}`),
    s4: program(area.replace('>', '>=')),
  });
  await term.mark('s1', {
    items: ['magic', 'names'],
    comments: [{ text: 'Name the 3', item: 'magic', at: at(4) }, { text: 'Good' }],
  });
  const marking = await term.marking();
  const stepOf = (id) => marking.work(id).steps[0];
  const comment = (line) => ({ text: 'Name the 3', item: 'magic', at: at(line) });
  expect(stepOf('s2').offers).toEqual([
    { from: ['s1'], by: ['ta-1'], items: ['magic', 'names'], comments: [comment(7), { text: 'Good' }] },
  ]);
  expect(stepOf('s3').offers).toMatchObject([
    { name: 'area', at: { line: 2, lastLine: 6 }, items: ['magic', 'names'], comments: [comment(5)] },
  ]);
  expect(stepOf('s4')).toMatchObject({ offers: [], suggestions: [{ item: 'magic', places: [at(4)] }] });

  await term.mark('s2', { by: 'ta-2', items: ['magic'] });
  expect(stepOf('s3').offers.map(({ items }) => items)).toEqual([['magic'], ['magic']]);
  await term.mark('s3', { by: 'ta-3' });
  await term.mark('s4');
  expect(marking.unequal()).toMatchObject([
    {
      items: ['names'],
      sides: [
        { students: ['s1'], items: ['names'] },
        { students: ['s2'], by: ['ta-2'], items: [] },
      ],
    },
    { name: 'area', items: ['magic'], sides: [{ students: ['s1', 's2'] }, { students: ['s3'], items: [] }] },
  ]);
});

test('a top level counts as the same code only if it is more than a line or two', async () => {
  const [short, long] = ['import os\n', 'x = int(input())\nif x > 3:\n    print(x * x, x + 1)\n'];
  const withOwn = (top, value) => program(`${top}def f(): return ${value}\n`);
  const term = await MarkedTerm.of({
    s1: withOwn(short, 1),
    s2: withOwn(short, 2),
    s3: withOwn(long, 3),
    s4: withOwn(long, 4),
  });
  for (const id of ['s1', 's3'])
    await term.mark(id, { items: ['names'], comments: [{ text: '', item: 'names', at: at(1) }] });
  for (const id of ['s2', 's4']) await term.mark(id);
  const marking = await term.marking();
  expect(['s2', 's4'].map((id) => marking.work(id).steps[0].offers.length)).toEqual([0, 1]);
  expect(marking.unequal()).toMatchObject([
    { name: 'the top level', sides: [{ students: ['s3'] }, { students: ['s4'] }] },
  ]);
});

test("the starter's lines are known, and its functions bring no offer or suggestion", async () => {
  const term = new MarkedTerm();
  mkdirSync(join(term.lab, 'starter'));
  writeFileSync(join(term.lab, 'starter/main.py'), area);
  const head = join(term.lab, 'assignment.yaml');
  writeFileSync(head, JSON.stringify({ ...JSON.parse(readFileSync(head, 'utf8')), starter: 'starter' }));
  await term.grade({
    's1/main.py': program(`print(1)\n${area}`),
    's1/README.md': 'My design',
    's2/main.py': program(`${area}print()\n`),
  });
  await term.mark('s1', { items: ['names'] });
  const marking = await term.marking();
  expect(marking.work('s1').files).toMatchObject([{ starterLines: [2, 3, 4, 5, 6] }, { path: 'README.md' }]);
  expect(marking.work('s2').steps).toMatchObject([{ offers: [], suggestions: [] }]);
});

test('code of any depth or length can be marked', async () => {
  const deep = program(`print(${'('.repeat(1000)}7${')'.repeat(1000)})\n`);
  const long = program('def f(): pass\n'.repeat(400));
  const term = await MarkedTerm.of({ s1: deep, s2: long, s3: `${long}x` });
  await term.mark('s2', { comments: [{ text: 'Why?', at: at(1) }] });
  const marking = await term.marking();
  expect(marking.work('s1').steps[0].suggestions).toEqual([{ item: 'magic', places: [at(1)] }]);
  expect(marking.work('s3').steps[0].offers).toHaveLength(300);
});

test.each([
  ['under new lines', 'a\nb\nc', 2, 'x\n\na\n    b\nc', 4],
  ['that moved', 'a\nb\nc\nd', 1, 'b\nc\nd\na', 4],
  ['to its own twin', 'f\n}\ng\n}', 4, 'h\nf\n}\ng\n}', 5],
  ['that changed, nowhere', 'a\nb\nc', 2, 'a\nB\nc', undefined],
  ['to no stranger with its text', 'f\nreturn\ng\nreturn', 2, 'x\nreturn\ny', undefined],
])('a line is followed %s', (_, before, line, after, expected) => {
  const files = (text) => [{ path: 'main.py', text }];
  expect(follow(at(line), files(before), files(after))?.line).toBe(expected);
});
