import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { which } from '../../host/system/which.js';
import { gradesIn } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { failing, fault, gradeFolder, slip } from '../../testing/grade-folder.js';
import { startReview } from '../../testing/review.js';
import { testWith } from '../../testing/tools.js';
import { Store } from '../folder/store.js';

const attack = '<img src=x onerror=alert(1)>';

testWith('chromium')(
  'a wording is found, previewed, accepted and undone, with keys alone and in two tabs',
  async () => {
    const slipped = (source) => [{ source, fails: { a1: failing(slip(attack)) } }];
    const folder = gradeFolder({
      s1: slipped(`x = 1\nprint("${attack}")\n`),
      s2: slipped('y = 2\nprint(y)\n'),
      s3: [{ fails: { b1: failing(fault(attack)) } }],
      s4: [],
    });
    const side = (id) => ({ id, work: new Store(folder).ledger(id).attempts[0].work });
    const span = (line) => ({ file: 'lab.py', from: line, to: line });
    const pairs = [{ a: side('s1'), b: side('s2'), similarity: 0.9, matches: [{ a: span(1), b: span(2) }] }];
    writeFileSync(join(folder, 'similarity.json'), JSON.stringify({ format: 1, pairs }));
    const { url } = await startReview(folder);
    const browser = await chromium.launch({ executablePath: which('chromium') });
    onTestFinished(() => browser.close());
    const trouble = [];
    const [page, other] = [await browser.newPage(), await browser.newPage()];
    for (const tab of [page, other]) {
      tab.setDefaultTimeout(120_000);
      tab.on('pageerror', (error) => trouble.push(error)).on('console', (message) => trouble.push(message.text()));
      await tab.goto(url);
    }
    const scores = () => gradesIn(folder).map(({ score }) => score);
    const shows = (selector, hasText, tab = page) => tab.locator(selector, { hasText }).waitFor();
    const confirm = async (moves, tab = page) => {
      await shows('dialog h3', moves, tab);
      await tab.locator('dialog [type=submit][aria-disabled=false]').press('Enter');
      await tab.locator('dialog').waitFor({ state: 'detached' });
    };

    await shows('.code .marked', `print("${attack}")`);
    await page.keyboard.press('j');
    await shows('.code .marked', 'print(y)');
    await page.keyboard.press('a');
    await shows('dialog tr', /s2\s*98 → 100\s*\+2/);
    expect(scores()).toEqual(['98', '98', '80', '']);
    await confirm('2 scores by +2');
    expect(scores()).toEqual(['100', '100', '80', '']);

    await shows('.list .tag', 'Settled', other);
    await other.getByRole('link', { name: 'Students' }).click();
    await other.keyboard.press('/');
    await other.keyboard.type('S3\n');
    await shows('.case .message', attack, other);
    await other.keyboard.press('s');
    await other.getByLabel('Points').fill('85');
    await confirm('1 score by +5', other);

    await page.keyboard.press('u');
    await confirm('2 scores by −2');
    expect(scores()).toEqual(['98', '98', '85', '']);
    await page.getByRole('link', { name: 'Similar' }).click();
    await shows('.heading', 'no proof');
    await shows('.code .marked', 'x = 1');
    expect(await page.locator('.code .marked').allTextContents()).toEqual(['x = 1', 'print(y)']);
    expect([await page.locator('img').count(), await other.locator('img').count(), trouble]).toEqual([0, 0, []]);
  },
);

test('the server needs its token, its own host and its own origin', async () => {
  const folder = gradeFolder({ s1: [{}] });
  const { url } = await startReview(folder);
  const { hostname, port, search } = new URL(url);
  const statusOf = (path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const options = { hostname, port, path, headers, method: body ? 'POST' : 'GET' };
      request(options, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end(body);
    });
  const [save, zero] = [`/api/save${search}`, JSON.stringify({ make: { student: 's1', score: '0' } })];
  expect(hostname).toBe('127.0.0.1');
  expect([
    await statusOf(`/${search}`),
    await statusOf('/'),
    await statusOf('/api/class?token=guess'),
    await statusOf('/api/save', {}, zero),
    await statusOf(save, { host: `other.invalid:${port}` }, zero),
    await statusOf(save, { origin: 'http://other.invalid' }, zero),
    await statusOf(save, { origin: 'null' }, zero),
    await statusOf(save, {}, '{"make": 1'),
    await statusOf(`/api/student${search}&id=../s1`),
  ]).toEqual([200, 401, 401, 401, 403, 403, 403, 400, 400]);
  expect(gradesIn(folder)[0].score).toBe('100');
});

test('requests and commands at once, and then kill -9, lose no decision', async () => {
  const folder = gradeFolder({ s1: [{ fails: { a1: failing(fault('adds wrongly')) } }] });
  const { child, ask } = await startReview(folder);
  const adjust = (...args) => stepgrade(['adjust', folder, ...args]);
  const save = () => ask('save', { make: { student: 's1', change: '1' } });
  await Promise.all([
    adjust('s1', '--change', '+2'),
    adjust('s1', '--change', '-0.5'),
    ...Array.from({ length: 8 }, save),
  ]);
  child.kill('SIGKILL');
  await child;
  expect((await adjust('--list')).stdout.trim().split('\n')).toHaveLength(10);
  expect(gradesIn(folder)[0].score).toBe(String(80 + 8 + 2 - 0.5));
  expect(await adjust('--per-day', 'lots')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^--per-day: Give points/),
  });
  const saved = readFileSync(join(folder, 'adjustments.yaml'), 'utf8');
  expect((await adjust('--waive', 'adds wrongly', '--dry-run')).stdout).toContain('s1: 89.5 → 109.5');
  expect(readFileSync(join(folder, 'adjustments.yaml'), 'utf8')).toBe(saved);
});
