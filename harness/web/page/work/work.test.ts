import { expect, test } from 'vitest';
import { bytesOf, textFile, textOf } from '../../../core/model/file.js';
import { Shelf } from './shelf.js';
import { Work } from './work.js';

/** A browser's store with room for so many characters. */
function storeOf(room = Infinity) {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key),
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if ([...new Map(items).set(key, value).values()].join('').length > room) throw new Error('full');
      items.set(key, value);
    },
  };
}

const filesOf = (texts) => Object.entries(texts).map(([path, text]) => textFile(path, text));
const textsOf = (files) => Object.fromEntries(files.map(({ path, data }) => [path, textOf(data)]));
const starter = { 'a.py': 'old a', 'b.py': 'old b' };
const open = (store, { texts = starter, name = 'lab ', mayLose = false } = {}) =>
  new Work(new Shelf(() => store, name), filesOf(texts), () => mayLose);
const versionsOf = (work) => work.versions.map(({ changes }) => textsOf(work.filesOf(changes)));

test('edited files stay, the others follow a new starter, and another assignment sees none of it', () => {
  const store = storeOf();
  open(store).edit('a.py', bytesOf('mine'));
  const anew = open(store, { texts: { 'a.py': 'new a', 'b.py': 'new b' } });
  expect([textsOf(anew.files), anew.hasOtherStarter]).toEqual([{ 'a.py': 'mine', 'b.py': 'new b' }, true]);
  expect(open(store).hasOtherStarter).toBe(false);
  const other = open(store, { name: 'other ' });
  expect(textsOf(other.files)).toEqual(starter);
  other.clear();
  expect(open(store).isStarter).toBe(false);
});

test('any bytes come back as they were, and a removed file stays removed', () => {
  const store = storeOf();
  const files = [{ path: 'b.py', data: Uint8Array.of(0, 255, 13) }, textFile('c.txt', '\ufeff-\r\n')];
  open(store).replace(files, 'chosen');
  expect(open(store).files).toEqual(files.map(({ path, data }) => ({ path, data })));
});

test('what was written here is kept when it is replaced, and what was only chosen is not', () => {
  const work = open(storeOf());
  work.edit('a.py', bytesOf('mine'));
  expect(work.needsDownload).toBe(true);
  work.noteDownload();
  expect(work.needsDownload).toBe(false);
  for (const text of ['1', '2', '3']) work.replace(filesOf({ 'a.py': text }), 'chosen');
  expect([versionsOf(work), work.needsDownload]).toEqual([[{ ...starter, 'a.py': 'mine' }], false]);
  work.replace(filesOf(starter), 'starter');
  expect(versionsOf(work)).toContainEqual({ 'a.py': '3' });
  expect(work.isStarter).toBe(true);
});

test('edits still need downloading once further files are added to them', () => {
  const work = open(storeOf());
  work.replace(filesOf({ ...starter, 'b.py': 'chosen' }), 'added');
  expect(work.needsDownload).toBe(false);
  work.edit('a.py', bytesOf('mine'));
  work.replace(filesOf({ 'a.py': 'mine', 'b.py': 'chosen again' }), 'added');
  expect(work.needsDownload).toBe(true);
});

test('a tab that missed what another wrote takes it in, or keeps it as a version', () => {
  const store = storeOf();
  const [one, other] = [open(store), open(store)];
  one.edit('a.py', bytesOf('one'));
  expect(other.edit('b.py', bytesOf('other'))).toBe('changed');
  expect(one.edit('b.py', bytesOf('one'))).toBe('clashed');
  expect([textsOf(one.files), versionsOf(one)]).toEqual([
    { 'a.py': 'one', 'b.py': 'one' },
    [{ 'a.py': 'one', 'b.py': 'other' }],
  ]);
  one.clear();
  expect(other.takeIn()).toBe('cleared');
});

test('a full store still takes small files, says so, and loses no edit unasked', () => {
  const store = storeOf(500);
  const work = open(store);
  work.edit('words.txt', bytesOf('x'.repeat(1000)));
  work.edit('a.py', bytesOf('mine'));
  expect([work.shelf.trouble, work.files.length]).toEqual(['full', 3]);
  expect(work.replace(filesOf(starter), 'starter')).toBe(false);
  expect(textsOf(open(store).files)).toEqual({ ...starter, 'a.py': 'mine' });
  work.edit('words.txt', bytesOf('x'));
  expect(work.shelf.trouble).toBeUndefined();
});
