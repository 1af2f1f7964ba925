import { expect, test } from 'vitest';
import { textFile } from '../../core/model/file.js';
import { startersOf } from './page-starters.js';

test("each language's starter has its own sources and the data, and a file that is lacking begins empty", () => {
  const all = [
    { language: 'python', main: 'a.py', files: ['b.py'] },
    { language: 'javascript', main: 'a.js', files: [] },
    { language: 'java', main: 'A.java', files: [] },
  ];
  const starter = ['a.py', 'a.js', 'A.java', 'B.java', 'words.txt', 'given.py', '.DS_Store'].map((path) =>
    textFile(path, 'x'),
  );
  const starters = startersOf(all.slice(0, 2), all, { starter, provided: [textFile('given.py', 'x')] });
  expect(
    starters.map(({ language, files }) => [language, ...files.map(({ path, data }) => `${path} ${data.length}`)]),
  ).toEqual([
    ['Python', 'a.py 1', 'words.txt 1', 'b.py 0'],
    ['JavaScript', 'a.js 1', 'words.txt 1'],
  ]);
});
