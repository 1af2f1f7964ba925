import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { which } from '../host/system/which.js';
import { stepgrade } from './cli.js';
import { scratch } from './scratch.js';

export interface OpenPage {
  page: Page;
  /** Chooses these files, and gives the page's text once it has checked them. */
  check(files: Record<string, string | Buffer>): Promise<string>;
}

/** Runs `export web`, and gives the path of the page. */
export async function exportPage(assignment: string, ...flags: string[]): Promise<string> {
  const out = join(scratch(), 'check.html');
  const { status, stderr } = await stepgrade(['export', 'web', assignment, '--out', out, ...flags]);
  if (status !== 0) throw new Error(stderr);
  return out;
}

/** Opens an exported page in Chromium for the running test. */
export async function openPage(file: string, offline = true): Promise<OpenPage> {
  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline });
  page.setDefaultTimeout(180_000);
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector('body[data-state]');
  async function check(files: Record<string, string | Buffer>): Promise<string> {
    const chosen = Object.entries(files).map(([name, data]) => ({ name, mimeType: '', buffer: Buffer.from(data) }));
    await page.setInputFiles('input[type=file]', chosen);
    await page.waitForSelector('body:not([data-state=checking])');
    return `${await page.textContent('#status')}\n${await page.textContent('#report')}`;
  }
  return { page, check };
}
