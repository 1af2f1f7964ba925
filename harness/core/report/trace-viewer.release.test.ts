import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../../host/system/which.js';
import { assignmentWith, gradeFiles } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { renderResult } from './index.js';

const markup = '</script><img src=x>';
const source = `text = input("? ")  # ${markup}\nn = 0\nfor i in range(30):\n    n += i\nprint(text, n)\n`;

testWith('chromium', 'python3')('a trace is stepped through with keys, buttons and the slider', async () => {
  const lab = assignmentWith({ language: 'python', main: 'main.py' }, [{ stdin: `${markup}\n`, transcript: '465\n' }]);
  const html = renderResult(await gradeFiles(lab, { 'main.py': source }), 'html');
  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 800 } });
  await page.goto(pathToFileURL(join(scratch({ 'a.html': html }), 'a.html')).href);
  const texts = (selector) => page.locator(`trace-viewer ${selector}`).allTextContents();

  await page.getByText('Step through this run').click();
  await page.keyboard.press('ArrowRight');
  expect(await texts('[aria-current]')).toEqual(['n = 0']);
  expect(await texts('td')).toEqual([`'${markup}'`, '0 new']);
  expect(await texts('samp')).toEqual([`? ${markup}\n`]);
  await page.getByRole('slider').fill('11');
  expect(await texts('.now i')).toEqual([expect.stringContaining('23 more passes')]);
  expect(await texts('td:has(mark)')).toEqual(['351 was 6', '27 was 3']);
  await page.getByRole('button', { name: 'Last' }).click();
  expect(await texts('samp b')).toEqual([`${markup} 435\n`]);
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);

  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate('axe.run().then((all) => all.violations.map(({ id }) => id))')).toEqual([]);
  }
});
