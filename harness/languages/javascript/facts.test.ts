import { expect, test } from 'vitest';
import { entriesOf } from '../../testing/runs.js';
import { discover } from './discover.js';
import { javascript } from './facts.js';

test("package.json's commands are its entry points, and otherwise its main", () => {
  const named = (manifest) =>
    javascript.entriesOf(entriesOf({ 'app/package.json': manifest, 'app/bin/a.js': '', 'app/index.js': '' }));
  expect(named('{"main": "index", "bin": {"a": "./bin/a.js", "b": "gone.js"}}')).toEqual(['app/bin/a.js']);
  expect(named('{"main": "index"}')).toEqual(['app/index.js']);
  expect([named('null'), named('{"bin": 3, "main": {}}'), named('{')]).toEqual([[], [], []]);
});

test('init is offered the file that nothing imports, and no test or helper', async () => {
  const files = entriesOf({
    'a.js': "// require('./quiz')\nexport default 1;",
    'checks.js': "import 'node:test';\nimport './quiz.js';",
    'eslint.config.js': '',
    'quiz.js': "import a from './a.js';",
  });
  expect(await discover(files, 'javascript', javascript)).toEqual([
    { language: 'javascript', main: 'quiz.js', files: [] },
  ]);
});

test.each([
  ['ReferenceError', 'prompt is not defined', /only in a browser/],
  ['ReferenceError', 'totl is not defined', /spelling/],
  ['Error', "Cannot find module 'chalk'", /not installed/],
  ['Error', "Cannot find module './words'", /No file has that path/],
  ['Error', 'Command failed: cls\n/bin/sh: 1: cls: not found', /only on Windows/],
  ['Error', "ENOENT: no such file or directory, open 'C:\\hw\\a.txt'", /your own computer/],
])('%s: %s gets advice', (error, message, advice) => {
  expect(javascript.advise({ kind: 'crash', error, message, frames: [] })).toMatch(advice);
});
