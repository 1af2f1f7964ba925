import { statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../host/system/which.js';
import { stepgrade } from '../testing/cli.js';
import { exportPage } from '../testing/page.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';

const lab = {
  'lab/assignment.yaml': `format: 1
title: Dice
starter: starter
programs: [{language: python, main: dice.py, files: [words.py]}, {language: javascript, main: dice.js}]`,
  'lab/1.yaml': `format: 1
step: A
title: Roll
points: 3
cases:
  - {name: a six, call: roll(), draws: [{from: 1..6, pick: [6]}], returns: 6}
  - {name: a game, draws: [{from: 1..6, pick: [4]}], files: {a.txt: Hi}, transcript: "Name: <<Ada>>\\nHi Ada 4\\n"}
  - name: a function
    rule: {message: Write a function., require: {python: {kind: function_definition}, javascript: {kind: function_declaration}}}`,
  'lab/handout.md':
    '# Dice\n## Steps\n| Step | Points | What |\n|-|-|-|\n| A | 3 | `roll()` gives a number. |\n\n```\nName: Ada\n```',
  'lab/starter/dice.py': 'import random\nimport words\n',
  'lab/starter/words.py': '',
  'lab/starter/dice.js': '// Dice\n',
};
const inJavaScript = `function roll() {
return Math.floor(Math.random() * 6) + 1;
}
const name = require('readline-sync').question('Name: ');
console.log(require('fs').readFileSync('a.txt', 'utf8'), name, roll());`;

// Playwright drives only its own build of Firefox.
const browsers = {
  chromium: (downloadPath) => ({ args: ['--no-sandbox'], downloadBehavior: { policy: 'allow', downloadPath } }),
  'firefox-esr': (folder) => ({
    browser: 'firefox',
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': folder,
      'browser.download.alwaysOpenPanel': false,
    },
  }),
};

for (const [name, optionsFor] of Object.entries(browsers))
  testWith(name, 'python3')(`${name}: from the starter to a download with full marks, by keyboard alone`, async () => {
    const [assignment, downloads] = [join(scratch(lab), 'lab'), scratch()];
    const [file, browser] = await Promise.all([
      exportPage(assignment),
      launch({
        executablePath: which(name),
        timeout: 180_000,
        defaultViewport: { width: 360, height: 740 },
        ...optionsFor(downloads),
      }),
    ]);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const { keyboard } = page;
    page.setDefaultTimeout(180_000);
    await page.setOfflineMode(true);
    await page.goto(pathToFileURL(file).href);

    const textOf = (selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent).join('\n'));
    async function chord(modifier, key) {
      await keyboard.down(modifier);
      await keyboard.press(key);
      await keyboard.up(modifier);
    }
    async function tabTo(selector, isBack = false) {
      await page.waitForSelector(selector);
      for (let presses = 0; !(await page.$(`${selector}:focus`)); presses++) {
        if (presses > 30) throw new Error(`Tab does not lead to ${selector}.`);
        await (isBack ? chord('Shift', 'Tab') : keyboard.press('Tab'));
      }
    }
    async function check() {
      // The page may hear the key only after the browser has answered for it.
      await page.evaluate('document.body.dataset.state = "checking"');
      await chord('Control', 'Enter');
      await page.waitForSelector('body:not([data-state=checking])');
      return textOf('#score, #status, .message, .cm-line');
    }
    async function expectUsable() {
      if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
      // Firefox cannot be told to prefer dark, and every colour follows this property.
      for (const scheme of ['dark', 'light']) {
        await page.evaluate(`document.documentElement.style.colorScheme = '${scheme}'`);
        const faults = await page.evaluate(async () => {
          const { violations } = await window.axe.run({ iframes: false, resultTypes: ['violations'] });
          return violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`);
        });
        expect.soft(faults, scheme).toEqual([]);
      }
      expect.soft(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
    }
    async function expectDownload(saved) {
      // Firefox makes an empty file first. Both browsers give the whole one its name at once.
      const isThere = new Promise((resolve) => {
        const watcher = watch(downloads, () => {
          if (statSync(join(downloads, saved), { throwIfNoEntry: false })?.size) resolve(watcher.close());
        });
      });
      expect(await textOf('#saved')).toContain('not downloaded');
      await tabTo('#download', true);
      await keyboard.press('Enter');
      await isThere;
      expect(await textOf('#saved')).not.toContain('not downloaded');
      expect((await stepgrade(['check', assignment, join(downloads, saved)])).stdout).toContain('3 of 3');
    }

    await page.waitForSelector('.cm-line');
    // Tab passes through an editor in which nothing was typed.
    await tabTo('#clear');
    await expectUsable();
    await tabTo('[role=textbox][aria-label="dice.py"]', true);
    expect(await textOf('.cm-line')).toBe('import random\nimport words\n');
    await chord('Control', 'End');
    await keyboard.type('def roll():\nreturn random.randint(1, 6) - 1\n');
    await keyboard.press('Backspace');
    await keyboard.type('if __name__ == "__main__":\nprint(open("a.txt").read(), input(words.ASK), roll())');
    await keyboard.press('Escape');
    await tabTo('#file-tabs [aria-selected=true]', true);
    await keyboard.press('ArrowRight');
    await tabTo('[role=textbox][aria-label="words.py"]');
    await keyboard.type('ASK = "Name: "');
    expect(await check()).toContain('1 of 3');
    expect(await textOf('.at-fault')).toBe('    return random.randint(1, 6) - 1');
    await keyboard.press('Escape');
    await tabTo('.card > .trace > summary');
    await keyboard.press('Enter');
    await expectUsable();
    await tabTo('[data-line][data-file]');
    const scoreAt = await page.$eval('#score[role=status]', (score) => score.getBoundingClientRect().top);
    expect([(await page.evaluate('scrollY')) > 0, scoreAt >= 0]).toEqual([true, true]);
    await keyboard.press('Enter');
    await keyboard.press('End');
    for (const _ of ' - 1') await keyboard.press('Backspace');
    expect(await check()).toContain('3 of 3');

    await page.reload();
    await tabTo('.cm-content');
    expect(await textOf('.cm-line')).toContain('def roll():\n    return random.randint(1, 6)\nif');
    await expectDownload('lab.zip');

    await tabTo('#more > summary');
    await keyboard.press('Enter');
    await tabTo('#starters > :nth-child(3)');
    await keyboard.press('Enter');
    await tabTo('[role=textbox][aria-label="dice.js"]');
    await chord('Control', 'End');
    await keyboard.type(inJavaScript);
    expect(await textOf('.cm-line')).toContain('{\n  return Math.floor(Math.random() * 6) + 1;\n');
    expect(await check()).toContain('3 of 3');
    await keyboard.press('Escape');
    await expectDownload('dice.js');

    await tabTo('#results-tab');
    await keyboard.press('ArrowRight');
    await tabTo('#games > button');
    await keyboard.press('Enter');
    await keyboard.type('Bo\n');
    await page.waitForSelector('#player[data-state=over]');
    expect(await textOf('#screen')).toMatch(/^Name: Bo\nHi Bo [1-6]\n$/);
    await expectUsable();
  });
