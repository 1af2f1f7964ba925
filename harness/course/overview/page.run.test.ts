import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { sampleFiles } from '../../../fixtures/samples.js';
import { which } from '../../host/system/which.js';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

testWith('chromium', 'python3')('the class page and the feedback work in a browser, offline and narrow', async () => {
  const source = (...edits) =>
    sampleFiles('guessing-game', { edits: edits.map(([find, replace]) => ({ find, replace })) })['guessing_game.py'];
  const neverLast = ['len(words))', 'len(words) - 1)'];
  const attack = '<img src=x onerror=alert(1)>';
  const files = Object.fromEntries([1, 2, 3, 10].map((n) => [`student-${n}.py`, source(neverLast)]));
  const input = scratch({
    ...files,
    [`${attack}.py`]: source(neverLast, ['"Guess:\\t"', `"</samp></pre>${attack}"`]),
    'student-5.pdf': '',
  });
  const out = scratch();
  await stepgrade(['grade', 'guessing-game', input, '--out', out, '--no-sandbox']);

  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 800 } });
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error));
  page.on('console', (message) => trouble.push(message.text()));
  page.on('request', (request) => request.url().endsWith('.html') || trouble.push(request.url()));
  const ids = () => page.locator('tbody tr:visible td:first-child').allTextContents();
  const isClean = async () =>
    expect([
      await page.locator('img').count(),
      await page.evaluate(() => document.documentElement.scrollWidth),
    ]).toEqual([0, 360]);

  await page.goto(`file://${join(out, 'index.html')}`);
  await isClean();
  expect(await page.locator('.group > summary').first().innerText()).toBe(
    '4 students: get_word can never pick the last item Step G',
  );
  expect(await page.locator('.warning').innerText()).toContain('"each of five words can be drawn": 5 of 5 fail');
  await page.getByRole('button', { name: 'Score' }).click();
  expect((await ids()).slice(0, 2)).toEqual(['student-5', attack]);
  await page.getByRole('searchbox').fill('STUDENT-1');
  expect(await ids()).toEqual(['student-1', 'student-10']);
  await page.getByRole('searchbox').fill('img');
  await page.locator('tbody a:visible').click();
  await page.waitForURL(/feedback/);
  await isClean();
  expect(await page.locator('.pair').first().innerText()).toMatch(/Expected\s+Guess:→\s+Yours\s+<\/samp><\/pre><img/);
  expect(trouble).toEqual([]);
});
