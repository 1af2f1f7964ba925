import { expect, test } from 'vitest';
import { parserFor } from '../../host/syntax/parser.js';
import { textFile } from '../model/file.js';
import { prepareSubmission } from './prepare.js';

test.each([
  ['import tools  # was tools (1)', 'tools.py'],
  ['print(1)  # needs no tools', 'tools (1).py'],
])('a file loses what a download added to its name only if the code names it so: %s', async (code, path) => {
  const upload = { files: [textFile('main.py', code), textFile('tools (1).py', '')], repairs: [] };
  const { files } = await prepareSubmission(upload, [{ language: 'python', main: 'main.py', files: [] }], parserFor);
  expect(files.map((file) => file.path)).toEqual(['main.py', path]);
});
