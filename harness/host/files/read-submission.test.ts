import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeRepair } from '../../core/feedback/repairs.js';
import { textOf } from '../../core/model/file.js';
import { scratch } from '../../testing/scratch.js';
import { zipped } from '../../testing/zip.js';
import { readSubmission } from './read-submission.js';

const python = { language: 'python', main: 'guessing_game.py', files: [] };
const source = 'print("café “x”")\n';
const read = (files, program = python) => readSubmission(scratch(files), { programs: [program] });
const texts = ({ files }) => Object.fromEntries(files.map(({ path, data }) => [path, textOf(data)]));

test.each([
  'Guessing_Game.PY',
  'guessing_game (2).py',
  'guessing_game-1.py',
  'guessing_game.py.txt',
  'guessing_game.py.py',
  'Übung 4.py',
  'hw/src/guessing_game.py',
])('%s is taken for the program, and the repair is recorded', async (name) => {
  const submission = await read({ [name]: source, '__MACOSX/._a.py': 'x', '.DS_Store': 'x' });
  expect([texts(submission), submission.repairs.length]).toEqual([{ 'guessing_game.py': source }, 1]);
});

test.each([
  ['byte-order mark', Buffer.from(`\ufeff${source}`)],
  ['line ends', Buffer.from(source.replace('\n', '\r\n'))],
  ['byte-order mark', Buffer.from(`\ufeff${source}`, 'utf16le')],
  ['byte-order mark', Buffer.from(`\ufeff${source}`, 'utf16le').swap16()],
])('a source saved with %s is read as it was meant', async (repair, data) => {
  const submission = await read({ 'guessing_game.py': data });
  expect([texts(submission), submission.repairs.map(describeRepair)]).toEqual([
    { 'guessing_game.py': source },
    [expect.stringContaining(repair)],
  ]);
});

test('a source that is not UTF-8 is graded, and the student is told where letters were lost', async () => {
  const submission = await read({ 'guessing_game.py': Buffer.from('x = 1\n# Zo\xeb\ny = 2\n', 'latin1') });
  expect([texts(submission), submission.repairs.map(describeRepair)]).toEqual([
    { 'guessing_game.py': 'x = 1\n# Zo\ufffd\ny = 2\n' },
    [expect.stringContaining('Line 2 of guessing_game.py is not saved as UTF-8')],
  ]);
});

test('it never picks silently between two candidates', async () => {
  await expect(read({ 'a.py': '1', 'b.py': '2' })).rejects.toThrow(/not clear which file to grade: a\.py or b\.py/);
  await expect(read({ 'v1/guessing_game.py': '1', 'v2/guessing_game.py': '2' })).rejects.toThrow(/not clear/);
  expect((await read({ 'guessing_game.py': '1', 'guessing_game (2).py': '2' })).repairs.map(describeRepair)).toEqual([
    expect.stringContaining('and not guessing_game (2).py'),
  ]);
});

test("a project's other files get their names back, unless the code uses the odd one", async () => {
  const files = {
    'guessing_game-1.py': 'open("help.txt"); open("level-1.txt")',
    'Tools-1.py': '',
    'help-2.txt': '',
    'level-1.txt': '',
  };
  expect(Object.keys(texts(await read(files, { ...python, files: ['tools.py'] }))).sort()).toEqual([
    'guessing_game.py',
    'help.txt',
    'level-1.txt',
    'tools.py',
  ]);
  const java = await read(
    { 'src/main (1).java': 'public class Game { void main(String[] a) {} }' },
    { language: 'java', main: 'Main.java', files: [] },
  );
  expect(java.program.main).toBe('main.java');
});

test('a small node_modules is kept for JavaScript, and a large one is left out', async () => {
  const script = { language: 'javascript', main: 'a.js', files: [] };
  const withPackage = (size) => ({ 'a.js': '1', 'node_modules/p/a.js': Buffer.alloc(size) });
  expect((await read(withPackage(1), script)).files).toHaveLength(2);
  for (const files of [withPackage(60 * 2 ** 20), { 'a.zip': await zipped(withPackage(60 * 2 ** 20)) }]) {
    expect(texts(await read(files, script))).toEqual({ 'a.js': '1' });
  }
});

test('zips inside zips are unpacked, to a limit', async () => {
  let data = await zipped({ 'wrap/guessing_game.py': source });
  for (const _ of [1, 2]) data = await zipped({ 'inner.zip': data });
  expect(texts(await read({ 'a.zip': data }))).toEqual({ 'guessing_game.py': source });
  await expect(read({ 'a.zip': await zipped({ 'b.zip': data }) })).rejects.toThrow(/nested more than 3 deep/);
});

test('no entry or link leads outside', async () => {
  const zip = await zipped({ 'guessing_game.py': source, 'XX/evil.py': '' });
  const folder = scratch({
    'work/a.zip': Buffer.from(zip.toString('latin1').replaceAll('XX/', '../'), 'latin1'),
    marker: 'secret',
  });
  symlinkSync(join(folder, 'marker'), join(folder, 'work/link.txt'));
  const submission = await readSubmission(join(folder, 'work'), { programs: [python] });
  expect(Object.keys(texts(submission))).toEqual(['guessing_game.py']);
  expect(submission.repairs.map(describeRepair).join(' ')).toMatch(
    /link\.txt, which is a link.*evil\.py, which leads outside/,
  );
});

test.each([
  [{}, /no files at all/],
  [{ 'essay.pdf': '%PDF' }, /What is there: essay\.pdf/],
  [{ 'guessing_game.py': '%PDF-1.4' }, /is a PDF/],
  [{ 'a.zip': 'not a zip at all, really not' }, /a\.zip is not a readable zip/],
  [{ 'guessing_game.py': 'x'.repeat(2 ** 20 + 1) }, /larger than 1 MiB/],
  [{ [`${'a/'.repeat(21)}guessing_game.py`]: '' }, /more than 20 deep/],
])('what cannot be graded gets a reason (%#)', async (files, reason) => {
  await expect(read(files)).rejects.toThrow(reason);
});

test('a zip that would unpack past the limits is refused before it is unpacked', async () => {
  await expect(read({ 'a.zip': await zipped({ big: Buffer.alloc(51 * 2 ** 20) }) })).rejects.toThrow(
    /more than 50 MiB/,
  );
  await expect(
    read({ 'a.zip': await zipped(Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [n, '']))) }),
  ).rejects.toThrow(/more than 5000 files/);
});
