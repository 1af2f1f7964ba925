import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { create } from 'tar';
import { expect, test } from 'vitest';
import { describeRepair } from '../../core/feedback/repairs.js';
import { textOf } from '../../core/model/file.js';
import { Ungradable } from '../../core/submission/errors.js';
import { scratch } from '../../testing/scratch.js';
import { zipped } from '../../testing/zip.js';
import { readSubmission } from './read-submission.js';

const source = 'print("hi")\n';
const assignment = { programs: [{ language: 'python', main: 'hw.py', files: ['words.txt'] }] };
const texts = ({ files }) => Object.fromEntries(files.map(({ path, data }) => [path, textOf(data)]));
const read = async (files) => texts(await readSubmission(scratch(files), assignment));
const tarred = (files) => create({ sync: true, cwd: scratch(files) }, ['.']).read();
const notebook = (...cells) =>
  JSON.stringify({ nbformat: 4, cells: cells.map(([type, ...lines]) => ({ cell_type: type, source: lines })) });

test('a tar is opened, compressed or not, and so is a zip under another ending', async () => {
  const [tar, zip] = [tarred({ 'work/hw.py': source, 'work/._hw.py': 'x' }), await zipped({ 'hw.py': source })];
  const archives = { 'a.tar': tar, 'a.tar.gz': gzipSync(tar), 'a.tar-1.gz': gzipSync(tar), 'a.rar': zip };
  for (const [name, data] of Object.entries(archives))
    expect(await read({ [name]: data })).toEqual({ 'hw.py': source });
});

test('what cannot be opened is ungradable with its cause, unless the program lies beside it', async () => {
  const zip = (await zipped({ 'hw.py': source })).toString('latin1');
  const tar = tarred({ 'hw.py': source.repeat(200) });
  for (const [name, data, cause] of [
    ['a.7z', Buffer.from('377abcaf271c', 'hex'), /a\.7z is a 7z archive.*Hand in a zip/],
    ['a.zip', 'Rar!\x1a\x07', /a\.zip is a rar archive/],
    ['a.zip', Buffer.from(zip.replace('"hi"', '"ho"'), 'latin1'), /checksum of hw\.py is wrong/],
    ['a.tgz', gzipSync(tar).subarray(0, 60), /a\.tgz is not a readable tar/],
    ['a.tar', tar.subarray(0, 1500), /a\.tar is not a readable tar/],
    ['a.tar', '', /a\.tar is not a readable tar/],
  ]) {
    const error = await read({ [name]: data, 'notes.txt': '' }).catch((thrown) => thrown);
    expect([error instanceof Ungradable, error.message]).toEqual([true, expect.stringMatching(cause)]);
    expect(await read({ [name]: data, 'hw.py': source })).toEqual({ 'hw.py': source });
  }
});

test.each(['hw.ipynb', 'hw-1.ipynb', 'Untitled3.ipynb', 'hw.py'])('the code cells of %s are graded', async (name) => {
  const cells = [
    ['markdown', '# Lab'],
    ['code', '%matplotlib inline\n', 'a = """\n%s\n"""'],
    ['code', source],
  ];
  expect(await read({ [name]: notebook(...cells) })).toEqual({
    'hw.py': `# %% Code cell 1\n# %matplotlib inline\na = """\n%s\n"""\n\n# %% Code cell 2\n${source}`,
  });
});

test('a notebook beside the program is left alone, and a web page is not a program', async () => {
  for (const name of ['hw.py', 'mine.py'])
    expect((await read({ [name]: source, 'notes.ipynb': notebook(['code', '1']) }))['hw.py']).toBe(source);
  expect((await read({ 'hw.py': source, 'hw.ipynb': notebook(['code', '1']) }))['hw.py']).toBe(source);
  await expect(read({ 'hw.py': '<!DOCTYPE html>\n<html>' })).rejects.toThrow('hw.py is a web page');
});

test.each(['', 'my env/'])("a virtual environment in %j and editors' litter are left out", async (folder) => {
  const litter = ['a.py~', '.a.py.swp', '#a.py#', '.history/a_2031.py', 'tempCodeRunnerFile.py'];
  const environment = ['pyvenv.cfg', 'Lib/site-packages/hw.py', 'bin/activate_this.py'].map((path) => folder + path);
  const files = { ...Object.fromEntries([...litter, ...environment].map((path) => [path, '1'])), 'a.py': source };
  for (const given of [files, { 'a.zip': await zipped(files) }]) expect(await read(given)).toEqual({ 'hw.py': source });
});

test('a large file and one with a very long name are left out, and named', async () => {
  const folder = scratch({
    'a.zip': await zipped({ 'hw.py': source, [`${'é'.repeat(200)}.txt`]: '' }),
    'b.mp4': '',
    c: '',
  });
  for (const name of ['b.mp4', 'c']) truncateSync(join(folder, name), 55 * 2 ** 20);
  const submission = await readSubmission(folder, assignment);
  expect(texts(submission)).toEqual({ 'hw.py': source });
  expect(submission.repairs.map(describeRepair).join()).toMatch(
    /b\.mp4, which is too large.*c, which is too large.*name is too long/,
  );
});

test.each(['-1', ' (2)', '-8c1f0a52-1b2c-4d3e-9f10-aabbccddeeff'])('the suffix %j comes off a .txt', async (suffix) => {
  for (const main of [`hw.py${suffix}.txt`, `hw${suffix}.py.txt`])
    expect(await read({ [main]: source, [`words${suffix}.txt`]: 'a' })).toEqual({ 'hw.py': source, 'words.txt': 'a' });
});
