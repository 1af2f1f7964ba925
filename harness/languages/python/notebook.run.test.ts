import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { wrapSolution } from '../../author/init/folder.js';
import { explain } from '../../core/feedback/explain.js';
import { placeOf } from '../../core/report/options.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { readSubmission } from '../../host/files/read-submission.js';
import { withGrader } from '../../host/grading/check.js';
import { runOptions } from '../../host/grading/options.js';
import { assignmentWith, casesOf, gradeFiles, verdictOf } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('python3');
const program = { language: 'python', main: 'hw.py' };
const notebook = (...cells) =>
  JSON.stringify({ nbformat: 4, cells: cells.map((source) => ({ cell_type: 'code', source })) });

async function grade(cells, cases) {
  const assignment = await loadAssignment(assignmentWith(program, cases));
  const submission = await readSubmission(scratch({ 'hw.ipynb': notebook(...cells) }), assignment);
  return casesOf(explain(await withGrader(assignment, {}, (grader) => grader.grade(submission))));
}

test('a notebook has what IPython gives, and its errors name the cell', async () => {
  const cells = [
    'import asyncio, IPython\nfrom IPython.display import HTML, clear_output\nget_ipython().system("ls")',
    '',
    'from __future__ import annotations\ndef half(n: Unknown):\n    return 2 / n',
    'half?\nclear_output(wait=True)\nword = await asyncio.sleep(9, "a")\ndisplay(word, HTML("<b>"))\nIPython.display.display(1)',
  ];
  const results = await grade(cells, [
    { transcript: "'a'\n1\n" },
    { call: 'half(4)', returns: 0.5 },
    { call: 'half(0)' },
  ]);
  expect(results.map(verdictOf)).toEqual(['passed', 'passed', expect.stringContaining('ZeroDivisionError')]);
  expect(placeOf(results[2].location)).toBe('code cell 3, line 3');
  const [broken] = await grade(['x = 1', 'if x:\ny = 2'], [{}]);
  expect(broken.message).toMatch(/on line 2 of code cell 2: expected an indented block( after .* on line 1)?\./);
});

test("a cell's last value is kept in _ and Out", async () => {
  const cells = [
    '2 + 3',
    '',
    'x = 1\n_ * 2',
    '99;',
    'print(end="")',
    'print(_, __, Out[1], _2, len(Out))',
    'for _ in "a": 1\nprint(_)',
  ];
  expect((await grade(cells, [{ transcript: '10 5 5 10 2\na\n' }])).map(verdictOf)).toEqual(['passed']);
});

test('a plain file has no display', async () => {
  const result = await gradeFiles(assignmentWith(program, [{}]), { 'hw.py': 'display(1)' });
  expect(casesOf(result)[0].message).toContain('NameError');
});

test('init takes a notebook', async () => {
  const solution = notebook('%matplotlib inline\nprint(open("words.txt").read())');
  const folder = scratch({ 'mine/hw.ipynb': solution, 'mine/words.txt': 'a' });
  const options = await runOptions({ jobs: 1 }, [], 'none');
  const made = await wrapSolution(join(folder, 'mine'), join(folder, 'lab'), {}, options);
  expect(made).toEqual({ program: { ...program, files: [] }, provided: ['words.txt'] });
  expect(readFileSync(join(folder, 'lab/solution/hw.ipynb'), 'utf8')).toBe(solution);
});

test('a name in another file can be an argument', async () => {
  const cases = ['keep(tools.odd, [1, 2])', 'keep(items=[1, 2], test=tools.odd)'].map((call) => ({
    call,
    returns: [1],
  }));
  const files = {
    'hw.py': 'def keep(test, items): return list(filter(test, items))',
    'tools.py': 'def odd(n): return n % 2',
  };
  expect(casesOf(await gradeFiles(assignmentWith(program, cases), files)).map(verdictOf)).toEqual(['passed', 'passed']);
});
