import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { packageFile } from '../harness/host/system/package.js';
import { which } from '../harness/host/system/which.js';
import { type Bench, commandOf } from './bench.js';
import { timed } from './measure.js';
import type { Figure } from './table.js';

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** The students' page in Chromium, beside the command. Without Chromium it gives no figures. */
export async function benchWeb({ scratch, python, builds: [build = ''], rounds = 7 }: Bench): Promise<Figure[]> {
  const executablePath = which('chromium');
  if (!executablePath) return [];
  const [html, program] = [join(scratch, 'check.html'), packageFile('fixtures/guessing-game/correct/guessing_game.py')];
  await timed([...commandOf(build), 'export', 'web', 'guessing-game', '--out', html]);
  const [ready, second, ratios]: [number[], number[], number[]] = [[], [], []];
  const browser = await chromium.launch({ executablePath });
  try {
    for (let round = 0; round < rounds; round++) {
      const page = await browser.newPage({ offline: true });
      // waitForSelector looks only twice a second, and this at every frame.
      const until = (test: string): Promise<unknown> => page.waitForFunction(test);
      const check = async (): Promise<void> => {
        await page.setInputFiles('input[type=file]', program);
        await until('document.querySelector(".score")?.textContent.includes("100 of 100")');
      };
      const open = async (): Promise<void> => {
        await page.goto(pathToFileURL(html).href);
        await until('document.body.dataset.state === "ready"');
      };
      ready.push(await secondsOf(open));
      await check();
      const inPage = await secondsOf(check);
      await page.close();
      const command = [...commandOf(build), 'check', 'guessing-game', program, '--python', python];
      second.push(inPage);
      ratios.push(inPage / (await secondsOf(() => timed(command))));
    }
  } finally {
    await browser.close();
  }
  return [
    { name: 'page: from opening until ready, s', values: ready, goal: 'at most 5' },
    { name: 'page: a second check, s', values: second },
    { name: "page: a second check, in times the command's", values: ratios, goal: 'at most 3' },
  ];
}
