import { expect, test } from 'vitest';
import { assignmentOf, gradeInMemory, printing } from '../../testing/in-memory.js';
import { typedWord } from '../support/text.js';
import { renderResult } from './index.js';

test("a program's text cannot pass for a workflow command, wherever a line is broken", async () => {
  const assignment = assignmentOf([{ cases: [{ transcript: 'Hello\n' }] }]);
  const crashing = (message) => () => ({ main: () => Promise.reject(new Error(message)) });
  const programs = [printing('::error::a\n##[error]b\n'), crashing('::warning::c '.repeat(14))];
  for (const program of programs) {
    const report = renderResult(await gradeInMemory(assignment, program), 'text', { verbose: true });
    expect(report).toMatch(/error|warning/);
    expect(report).not.toMatch(/^\s*::|##\[/m);
  }
});

test.each([
  ['lab1/game.py', 'lab1/game.py'],
  ['Zoë Ann/game.py', '"Zoë Ann/game.py"'],
  ['C:\\My work\\game.py', '"C:\\My work\\game.py"'],
  ['a,b', '"a,b"'],
  ['$(reboot)', "'$(reboot)'"],
])('%s is suggested as %s', (word, typed) => {
  expect(typedWord(word)).toBe(typed);
});
