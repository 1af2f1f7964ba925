import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../host/system/which.js';
import { exportPage } from '../testing/page.js';
import { assignmentWith } from '../testing/programs.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';

/** The main file, its source, and the kind of node that a function is. */
const programs = {
  python: [
    'hi.py',
    `import random
def roll(): return random.randint(1, 6)
if __name__ == "__main__": print(open("a.txt").read(), input("Name: "), roll())`,
    'function_definition',
  ],
  javascript: [
    'hi.js',
    `function roll() { return Math.floor(Math.random() * 6) + 1; }
const name = require('readline-sync').question('Name: ');
console.log(require('fs').readFileSync('a.txt', 'utf8'), name, roll());`,
    'function_declaration',
  ],
};

// Playwright drives only its own build of Firefox.
testWith('firefox-esr')('Firefox checks a correct and a faulty program, in Python and in JavaScript', async () => {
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
  for (const [language, [main, source, kind]] of Object.entries(programs)) {
    const lab = assignmentWith({ language, main }, [
      { draws: [{ from: '1..6', pick: [4] }], files: { 'a.txt': 'Hi' }, transcript: 'Name: <<Ada>>\nHi Ada 4\n' },
      { call: 'roll()', draws: [{ from: '1..6', pick: [6] }], returns: 6 },
      { rule: { message: 'Write a function.', require: { [language]: { kind } } } },
    ]);
    await page.goto(pathToFileURL(await exportPage(lab)).href);
    await page.waitForSelector('body[data-state]');
    expect.soft(await check({ [main]: source }), language).toContain('3 of 3');
    const report = await check({ [main]: source.replace('Name', 'Who') });
    for (const text of ['2 of 3', 'Fix this first']) expect.soft(report, language).toContain(text);
    expect.soft(await page.$$('.card > figure [aria-current]'), language).not.toHaveLength(0);
  }
});
