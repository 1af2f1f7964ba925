import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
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

const program = packageFile('fixtures/guessing-game/correct/guessing_game.py');

/** The seconds that each thing takes in one visit to the page. */
async function visit(
  page: Page,
  html: string,
): Promise<Record<'keys' | 'ready' | 'second' | 'stuck' | 'hang' | 'stop' | 'next', number>> {
  // waitForSelector looks only twice a second, and this at every frame.
  const until = (selector: string, text = ''): Promise<unknown> =>
    page.waitForFunction(`document.querySelector('${selector}')?.textContent.includes('${text}')`);
  const correct = readFileSync(program, 'utf8');
  const checkUntil = async (source: string, selector: string, text?: string): Promise<number> => {
    await page.press('.cm-content', 'ControlOrMeta+a');
    await page.keyboard.insertText(source);
    return secondsOf(() => page.keyboard.press('ControlOrMeta+Enter').then(() => until(selector, text)));
  };
  const looping = (body: string): string =>
    correct.replace('    positions = []\n', `$&    at = 0\n    while at < 1:\n        ${body}\n`);

  const keys = await secondsOf(async () => {
    await page.goto(pathToFileURL(html).href, { waitUntil: 'commit' });
    await until('.cm-line');
    await page.evaluate('document.querySelector(".cm-content").focus()');
    await page.keyboard.insertText('typed');
    await until('.cm-line', 'typed');
  });
  const ready = keys + (await secondsOf(() => until('#status', 'Ready')));
  await checkUntil(correct, '#score', '100 of 100');
  const second = await checkUntil(correct, '#score', '100 of 100');
  const stuck = await checkUntil(looping('pass'), '.note', 'never ends');
  await until('#score', 'of');
  const hang = await checkUntil(looping('at -= 1'), '.note', 'never ends');
  const stop = await secondsOf(() => page.press('#stop', 'Enter').then(() => until('#status', 'Stopped')));
  return { keys, ready, second, stuck, hang, stop, next: await checkUntil(correct, '#score', '100 of 100') };
}

/** The students' page in Chromium, beside the command. Without Chromium it gives no figures. */
export async function benchWeb({ scratch, python, builds: [build = ''], rounds = 7 }: Bench): Promise<Figure[]> {
  const executablePath = which('chromium');
  if (!executablePath) return [];
  const exported = async (name: string): Promise<string> => {
    const html = join(scratch, `${name}.html`);
    await timed([...commandOf(build), 'export', 'web', name, '--out', html]);
    return html;
  };
  const [html, small] = [await exported('guessing-game'), await exported('flower')];
  const [visits, ratios]: [Awaited<ReturnType<typeof visit>>[], number[]] = [[], []];
  const browser = await chromium.launch({ executablePath });
  try {
    for (let round = 0; round < rounds; round++) {
      const page = await browser.newPage({ offline: true });
      page.setDefaultTimeout(180_000);
      const times = await visit(page, html);
      await page.close();
      const command = [...commandOf(build), 'check', 'guessing-game', program, '--python', python];
      visits.push(times);
      ratios.push(times.second / (await secondsOf(() => timed(command))));
    }
  } finally {
    await browser.close();
  }
  const all = (key: keyof (typeof visits)[number]): number[] => visits.map((times) => times[key]);
  return [
    { name: 'page: from opening until the editor takes keys, s', values: all('keys'), goal: 'at most 1' },
    { name: 'page: from opening until ready, s', values: all('ready'), goal: 'at most 5' },
    { name: 'page: a second check, s', values: all('second') },
    { name: "page: a second check, in times the command's", values: ratios, goal: 'at most 3' },
    { name: 'page: until a stuck loop is shown, s', values: all('stuck'), goal: 'at most 5' },
    { name: 'page: until a loop that counts for ever is shown, s', values: all('hang') },
    { name: 'page: Stop in that loop, s', values: all('stop'), goal: 'under 0.5' },
    { name: 'page: a check at once after that Stop, s', values: all('next') },
    { name: 'page: size for Python, MB', values: [statSync(html).size / 1e6], goal: 'under 12.5' },
    { name: 'page: size for JavaScript, MB', values: [statSync(small).size / 1e6], goal: 'under 2' },
  ];
}
