import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContext, chromium, type Page } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { which } from '../host/system/which.js';
import { stepgrade } from './cli.js';
import { scratch } from './scratch.js';

export interface OpenPage {
  page: Page;
  /** Does this, and gives the page's score, status and report once the check that it starts is over. */
  after(action: () => Promise<unknown>): Promise<string>;
  /** The same for choosing these files. */
  check(files: Record<string, string | Buffer>): Promise<string>;
  /** Types over the file that the editor shows. */
  write(text: string): Promise<void>;
  /** What the editor shows. */
  code(): Promise<string>;
}

/** Runs `export web`, and gives the path of the page. */
export async function exportPage(assignment: string, ...flags: string[]): Promise<string> {
  const out = join(scratch(), 'check.html');
  const { status, stderr } = await stepgrade(['export', 'web', assignment, '--out', out, ...flags]);
  if (status !== 0) throw new Error(stderr);
  return out;
}

/** One Chromium for the tests of a file. Each call of what it gives is a profile of its own, for the running test. */
export function sharedChromium(): (offline?: boolean) => Promise<BrowserContext> {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (offline = true) => {
    browser ??= chromium.launch({ executablePath: which('chromium') });
    const context = await (await browser).newContext({ offline });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(180_000);
    return context;
  };
}

/** Opens an exported page in a new tab, and waits for its editor. */
export async function openPage(context: BrowserContext, file: string): Promise<OpenPage> {
  const page = await context.newPage();
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector('#file-tabs button');
  async function after(action: () => Promise<unknown>): Promise<string> {
    await page.evaluate('document.body.dataset.state = "checking"');
    await action();
    await page.waitForFunction('document.body.dataset.state !== "checking"');
    return (await page.locator('#score, #status, #report').allTextContents()).join('\n');
  }
  return {
    page,
    after,
    check(files) {
      const chosen = Object.entries(files).map(([name, data]) => ({ name, mimeType: '', buffer: Buffer.from(data) }));
      return after(() => page.setInputFiles('input[type=file]', chosen));
    },
    async write(text) {
      await page.press('.cm-content', 'ControlOrMeta+a');
      await page.keyboard.insertText(text);
    },
    code: async () => (await page.locator('.cm-line').allTextContents()).join('\n'),
  };
}
