import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../../host/system/which.js';
import { stepgrade } from '../../testing/cli.js';
import { handedIn, TestCourse } from '../../testing/course.js';
import { testWith } from '../../testing/tools.js';
import { Marking } from '../marking/marking.js';

testWith('chromium')("the term's page and a statement pass axe, and work by keyboard and on a phone", async () => {
  const course = new TestCourse();
  const rubric = { style: [10, [{ id: 'names', text: 'Unclear <b>names', points: -9 }]] };
  for (const [name, more] of [
    ['lab1', { other: 'a' }],
    ['lab2', {}],
  ]) {
    const term = await course.grade(
      name,
      handedIn({ s1: 'b', s2: 'a b', s3: 'a', ...more }),
      { time: '2021-03-02' },
      { rubric },
    );
    await term.decide({ due: '2021-03-01', perDay: '1' });
    const marking = new Marking(await term.open());
    for (const [student, items] of [
      ['s1', ['names']],
      ['s2', []],
      ['s3', []],
    ])
      marking.save({ by: 'ta-1', student, step: 'style', items, comments: [] });
  }
  course.plan({
    lateDays: 1,
    groups: [
      { name: 'labs', weight: 90, dropLowest: 1, grades: ['lab1', 'lab2'] },
      { name: 'exam', weight: 10, grades: [] },
    ],
  });
  expect((await stepgrade(['course', course.folder])).status).toBe(0);

  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
  const expectSound = async () => {
    await page.evaluate(axe.source);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const found = 'axe.run().then((all) => all.violations.map(({ id, nodes }) => [id, nodes[0].html]))';
      expect.soft(await page.evaluate(found)).toEqual([]);
    }
    expect.soft(await page.evaluate('document.documentElement.scrollWidth')).toBe(380);
  };
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  await page.goto(pathToFileURL(course.path('course.html')).href);
  // By the link "Mistakes" to the first of them, which opens.
  await press('Tab Tab Tab Enter Tab Enter');
  expect.soft(await page.locator('.habits details[open]').innerText()).toMatch(/^1 student: Unclear <b>names[\s\S]*s1/);
  await expectSound();
  // To the search, and then past the table's frame, Id and Name, to sort by Total with the highest first.
  await press('Tab Tab Tab Tab Tab Tab Enter Enter');
  expect.soft(await page.locator('tbody tr:visible th').allTextContents()).toEqual(['s2', 's3', 's1', 'other']);
  await page.getByRole('searchbox').fill('s1');
  await press('Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab Enter');
  await page.waitForURL(/statements.s1/);
  expect(await page.locator('.score').innerText()).toBe('25% so far');
  await expectSound();
});
