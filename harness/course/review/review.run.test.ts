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

testWith('chromium')('under slow answers no key is lost, and each acts on the student shown', async () => {
  const ids = ['s1', 's2', 's3', 's4', 's5'];
  const late = [{ time: '2031-03-09T12:00Z', fails: { a1: failing(fault('adds wrongly')) } }];
  const folder = gradeFolder(Object.fromEntries(ids.map((id) => [id, late])));
  const { url, ask } = await startReview(folder);
  await ask('save', { make: { due: '2031-03-04T12:00Z', perDay: '10', cap: '20' } });
  const browser = await chromium.launch({ executablePath: which('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const shows = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
  const scores = () => gradesIn(folder).map(({ score }) => Number(score));
  let gate = Promise.resolve();
  await page.route('**/api/*', (route) => gate.then(() => route.continue()));
  /** The server answers nothing until `act` is over. */
  const unanswered = async (act) => {
    gate = act();
    await gate;
    await page.locator('[role=status]', { hasText: /^(Saved|Cancelled)/ }).waitFor();
  };
  await page.goto(`${url}#tab=students`);
  await shows('.heading', 's1');

  await unanswered(() => page.keyboard.type('s11\njs22\njs333\njs44\nu\njs55\t\nk'));
  expect(scores()).toEqual([11, 22, 60, 60, 55]);
  await shows('[role=alert]', /Not saved: Set a score \(s3\). Points: 333 is above/);
  await page.getByRole('button', { name: 'Edit…' }).click();
  await page.keyboard.press('Enter');
  await shows('dialog:not(.saving) [role=alert]', 'Points: 333 is above');
  await page.getByLabel('Points').fill('x');
  await shows('dialog [role=alert]', 'Points: Give points');

  await unanswered(async () => {
    await page.getByLabel('Points').fill('33');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.keyboard.type('cKept');
  });
  expect([scores()[2], await page.getByLabel('For the feedback').inputValue()]).toEqual([60, 'Kept']);
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Decisions' }).click();
  await page.getByRole('button', { name: 'Late policy' }).click();
  await page.getByLabel('At most').fill('');
  await page.keyboard.press('Enter');
  await shows('[role=status]', 'no cap');
  expect(scores()).toEqual([11, 22, 30, 30, 55]);
  await page.keyboard.type('/set to 22\n');
  await page.getByRole('link', { name: 's2' }).click();
  await shows('.heading h2', 's2');
});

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
  expect((await adjust('--waive', 'breaks the rule "adds wrongly"', '--dry-run')).stdout).toContain('s1: 89.5 → 109.5');
  expect(readFileSync(join(folder, 'adjustments.yaml'), 'utf8')).toBe(saved);
});
