import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../../host/system/which.js';
import { gradesIn } from '../../testing/classes.js';
import { failing, gradeFolder, slip } from '../../testing/grade-folder.js';
import { startReview } from '../../testing/review.js';
import { testWith } from '../../testing/tools.js';

testWith('chromium')('review works for a class of 1,000', async () => {
  const handed = (index) => [{ fails: { a1: failing(slip(index % 2 ? `own ${index}` : 'total')) } }];
  const folder = gradeFolder(
    Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`s${index}`, handed(index)])),
  );
  const { url } = await startReview(folder);
  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.locator('.settle button').click();
  await page.locator('dialog h3', { hasText: '500 scores by +2' }).waitFor();
  await page.locator('dialog [type=submit]').click();
  await page.locator('[role=status]', { hasText: 'Saved' }).waitFor();
  expect(
    gradesIn(folder)
      .map(({ score }) => score)
      .join(),
  ).toBe(Array(500).fill('100,98').join());
  await page.locator('header a', { hasText: 'Students' }).click();
  await page.locator('header input').fill('s998');
  await page.locator('.heading', { hasText: /s998[\s\S]*100 of 100/ }).waitFor();
  expect(await page.locator('.list a').count()).toBe(1);
});
