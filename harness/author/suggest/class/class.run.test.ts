import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../../../host/system/which.js';
import { gradesIn } from '../../../testing/classes.js';
import { stepgrade } from '../../../testing/cli.js';
import { startReview } from '../../../testing/review.js';
import { scratch } from '../../../testing/scratch.js';
import { testWith } from '../../../testing/tools.js';

const solution = 'def above(items, limit):\n    return len([n for n in items if n > limit])\n';
const students = {
  right: `${solution}print(above([1], 0))\n`,
  // It is right in any run of its own, which is all that a case asks.
  remembers:
    'seen = []\ndef above(items, limit):\n    seen.extend(n for n in items if n > limit)\n    return len(seen)\n',
  other: 'def above(items, limit):\n    return sum(n > limit for n in items)\n',
  skips: `${solution.replace('in items', 'in items[1:]')}print(above([1], 0))\n`,
  wrong: 'def above(items, limit):\n    return 2\n',
};

async function graded(work) {
  const cwd = scratch({
    'lab/assignment.yaml':
      'format: 1\ntitle: Lab\nprograms: [{language: python, main: a.py}]\nreference: {solution: a.py}',
    'lab/a.py': solution,
    'lab/1.yaml': `format: 1\nstep: A\ntitle: A\npoints: 9\ncases:
- {name: one, call: 'above([4, 9, 7], 5)', returns: 2}
- {name: two, call: 'above([1, 8, 2, 6], 7)', returns: 1}\n`,
    ...Object.fromEntries(Object.entries(work).map(([id, source]) => [`class/${id}/a.py`, source])),
  });
  const run = (line) => stepgrade(line.split(' '), { cwd });
  await run('grade lab class --out grades --jobs 1');
  return { cwd, run };
}

testWith('python3', 'bwrap')('a wrong program with full marks is found, and no right one is', async () => {
  const { run } = await graded(students);
  const search = 'suggest lab --class grades --inputs 40';
  expect((await run(search)).stdout).toMatch(
    /above\(\[\d+, \d+\], \d+\) → \d\n +Step A: 1 of 4 differs\n +gives \d: skips\n[\s\S]*1 student would lose full marks: skips\./,
  );
  const { searched, differences, written } = JSON.parse((await run(`${search} --write -f json`)).stdout);
  expect([searched, written]).toEqual([4, [join('lab', '1.yaml')]]);
  expect(differences.filter(({ standing }) => standing === 'like')).toMatchObject([{ students: ['skips'], of: 4 }]);
  expect((await run(search)).stderr).toContain('First: stepgrade grade lab --out grades');
});

testWith(
  'python3',
  'bwrap',
  'chromium',
)('review says where most of the class differs, and adds and regrades on request', async () => {
  const { cwd, run } = await graded({ s1: students.skips, s2: students.skips, s3: solution });
  expect((await run('suggest lab --class grades --no-sandbox')).stderr).toContain('only in a sandbox');
  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto((await startReview(join(cwd, 'grades'))).url);
  await page.getByRole('link', { name: 'Differences' }).click();
  await page.getByRole('button', { name: 'Search' }).click();
  const disputed = page.locator('section', { hasText: 'the handout or the solution may be at fault' }).first();
  await disputed.waitFor();
  expect(await page.getByRole('button', { name: 'Add 0 cases' }).isDisabled()).toBe(true);
  await disputed.getByRole('checkbox').check();
  await page.getByRole('button', { name: 'Add 1 case' }).click();
  await page.getByText('2 scores moved').waitFor();
  expect(gradesIn(join(cwd, 'grades')).map(({ score }) => score)).toEqual(['6', '6', '9']);
  expect(readFileSync(join(cwd, 'lab/1.yaml'), 'utf8')).toContain('suggested: true');
});
