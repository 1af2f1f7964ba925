import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { generatedClass } from '../fixtures/class.js';
import { textFile } from '../harness/core/model/file.js';
import { writeFolder } from '../harness/host/files/disk.js';
import { which } from '../harness/host/system/which.js';
import { type Bench, commandOf } from './bench.js';
import { timed } from './measure.js';
import { whileReviewing } from './review.js';
import type { Figure } from './table.js';

const size = 300;
const rubric = `format: 1
step: design
title: Design
points: 10
rubric:
  - { id: names, text: Unclear names, points: -3 }
  - { id: magic, text: Magic numbers, points: -2, rule: magic-numbers }
`;

/** Runs in the page: presses a key, and gives the milliseconds until a frame is drawn in which `test` holds. */
const pressing = (key: string, test: string): string => `new Promise((resolve) => {
  const text = (selector) => document.querySelector(selector)?.textContent ?? '';
  const [before, started] = [text('.marking h2'), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key: '${key}', bubbles: true }));
  const look = () => (${test} ? setTimeout(() => resolve(performance.now() - started)) : requestAnimationFrame(look));
  requestAnimationFrame(look);
})`;
const isNextShown = `text('.marking h2') !== before && text('.source') !== ''`;
const isSaved = `text('footer [role=status]').startsWith('Saved')`;

/** A marker gives an item and goes on at once, while that is being saved. Without Chromium it gives no figures. */
export async function benchMarking({ scratch, python, builds: [build = ''], rounds = 30 }: Bench): Promise<Figure[]> {
  const executablePath = which('chromium');
  if (!executablePath) return [];
  const [lab, input, out] = [
    join(scratch, 'marking-lab'),
    join(scratch, 'marking-class'),
    join(scratch, 'marking-grades'),
  ];
  cpSync(join(build, 'specs', 'guessing-game'), lab, { recursive: true });
  writeFileSync(join(lab, '14-design.yaml'), rubric);
  writeFolder(
    input,
    generatedClass(size).map(({ id, source }) => textFile(`${id}/guessing_game.py`, source)),
  );
  await timed([...commandOf(build), 'grade', lab, input, '--out', out, '--python', python]);
  const [next, saved]: [number[], number[]] = [[], []];
  await whileReviewing(build, [out, '--as', 'ta-1'], async (url) => {
    const browser = await chromium.launch({ executablePath });
    try {
      const page = await browser.newPage();
      await page.goto(url);
      await page.locator('.source').first().waitFor();
      for (let round = 0; round < rounds; round++) {
        saved.push(await page.evaluate<number>(pressing('1', isSaved)));
        await page.keyboard.press('2');
        next.push(await page.evaluate<number>(pressing('n', isNextShown)));
        await page.locator('footer [role=status]', { hasText: /^Saved/ }).waitFor();
      }
    } finally {
      await browser.close();
    }
  });
  return [
    { name: `class of ${size}: in marking, the next student shows, ms`, values: next, goal: 'at most 100' },
    { name: `class of ${size}: in marking, from a key until "Saved", ms`, values: saved },
  ];
}
