import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import { sampleFiles, samplesOf } from '../../fixtures/samples.js';
import { which } from '../host/system/which.js';
import { exportPage } from '../testing/page.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';

// Playwright drives only its own build of Firefox.
testWith('firefox-esr')('Firefox checks a correct and a faulty sample, in Python and in JavaScript', async () => {
  const browser = await launch({ browser: 'firefox', executablePath: which('firefox-esr') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  async function check(files) {
    const folder = scratch(files);
    await page.evaluate(() => document.body.removeAttribute('data-state'));
    await (await page.$('input[type=file]')).uploadFile(...Object.keys(files).map((name) => join(folder, name)));
    await page.waitForSelector('body[data-state]:not([data-state=checking])');
    return page.$eval('main', (main) => main.textContent);
  }
  for (const game of ['guessing-game', 'flower']) {
    await page.goto(pathToFileURL(await exportPage(game)).href);
    await page.waitForSelector('body[data-state]');
    expect.soft(await check(sampleFiles(game)), game).toContain('100 of 100');
    const faulty = samplesOf(game).find(({ loses, says }) => loses && says);
    const report = await check(sampleFiles(game, faulty));
    for (const text of [faulty.says, 'Fix this first']) expect.soft(report, game).toContain(text);
    expect.soft(await page.$$('.here'), game).not.toHaveLength(0);
  }
});
