/** What students see of a step that is marked by hand. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../../host/system/which.js';
import { stepgrade } from '../../testing/cli.js';
import { MarkedTerm, program } from '../../testing/marking.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

async function open(path) {
  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 800 } });
  await page.goto(pathToFileURL(path).href);
  return page;
}

testWith('chromium')('the commands of an author, the bundle and the page leave the step out of the score', async () => {
  const source = 'console.log(1 + 2);\n';
  const cwd = scratch({
    'lab/assignment.yaml':
      'format: 1\ntitle: Lab\nprograms: [{language: javascript, main: main.js}]\nreference: {solution: solution}\n',
    'lab/a.yaml': 'format: 1\nstep: A\ntitle: Sum\npoints: 6\ncases: [{name: adds, transcript: "3\\n"}]\n',
    'lab/b.yaml':
      'format: 1\nstep: style\ntitle: Style\npoints: 4\nrubric: [{id: names, text: SECRET ITEM, points: -3}]\n',
    'lab/solution/main.js': source,
  });
  const commands = [
    'verify lab',
    'audit lab --sample 1',
    'list lab',
    'export student lab --out bundle',
    'export web lab',
    'export gradescope lab',
  ];
  for (const command of commands) {
    const { status, stdout, stderr } = await stepgrade(command.split(' '), { cwd });
    expect([command, status, stdout + stderr]).toEqual([command, 0, expect.stringContaining('marked by hand')]);
  }
  const packed = join(cwd, 'bundle/.stepgrade/assignment');
  expect(readdirSync(packed).map((name) => readFileSync(join(packed, name), 'utf8').includes('SECRET'))).toEqual([
    false,
  ]);
  const said = /6 of 6\s[\s\S]*Step style is marked by hand, for up to 4 more points/;
  expect((await execa(process.execPath, ['bundle/check.mjs', 'lab/solution'], { cwd })).stdout).toMatch(said);

  const page = await open(join(cwd, 'lab.html'));
  await page.locator('input[type=file]').first().setInputFiles(join(cwd, 'lab/solution/main.js'));
  await page.getByText('Step style is marked by hand').waitFor();
  expect(await page.locator('body').innerText()).toMatch(said);
});

testWith('chromium')('feedback with marks passes axe-core, and fits a phone', async () => {
  const term = await MarkedTerm.of({ s1: program(`x = "${'long '.repeat(30)}"\n`) });
  const text = `# No heading\nSee [this](https://example.org).\n\n- one\n\n\`\`\`\n${'wide '.repeat(30)}\n\`\`\``;
  const comments = [
    { text },
    { text, at: { file: 'main.py', line: 1 } },
    { text: 'Old', lost: { file: 'main.py', line: 9 }, code: 'y = 1' },
  ];
  await term.mark('s1', { items: ['names', 'neat'], comments });
  await stepgrade(['feedback', term.out]);
  const page = await open(join(term.out, 'students/s1/feedback.html'));
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate('axe.run().then((all) => all.violations.map(({ id }) => id))')).toEqual([]);
  }
});
