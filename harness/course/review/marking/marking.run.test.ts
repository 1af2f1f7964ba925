import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { which } from '../../../host/system/which.js';
import { gradesIn } from '../../../testing/classes.js';
import { stepgrade } from '../../../testing/cli.js';
import { startReview } from '../../../testing/review.js';
import { scratch } from '../../../testing/scratch.js';
import { testWith } from '../../../testing/tools.js';
import { GradedClass } from '../../decisions/graded-class.js';
import { Marking } from '../../marking/marking.js';

const attack = '<img src=x onerror=alert(1)>';
const files = {
  'lab/assignment.yaml': 'format: 1\ntitle: Lab\nstarter: starter\nprograms: [{language: python, main: lab.py}]',
  'lab/1.yaml': 'format: 1\nstep: A\ntitle: Works\npoints: 90\ncases: [{name: two, call: area(2), returns: 84}]',
  'lab/2.yaml': `format: 1\nstep: S\ntitle: Style\npoints: 10\nrubric:
  - {id: names, text: Unclear names, points: -3}
  - {id: magic, text: Magic numbers, points: -2, rule: magic-numbers}`,
  'lab/starter/lab.py': 'def area(side):\n    pass\n',
  'class/student-01/lab.py': `def area(side):\n    x = side * 42\n    return x  # student-01 ${attack}\n`,
  'class/student-02/lab.py': '# student-02\ndef area(side):\n    y = side*42\n    return y\n',
  'class/student-03/lab.py': 'def area(side):\n    raise ValueError("student-03")\n',
  'class/student-04/lab.py': 'def area(side):\n    return 84\n',
  'late.py': 'def area(width):\n    return width * 40 + 4\n',
};

testWith('chromium', 'python3')(
  'two markers mark a class by keyboard, under slow answers and with names hidden',
  async () => {
    const root = scratch(files);
    const [lab, out] = [join(root, 'lab'), join(root, 'grades')];
    const grade = (...args) => stepgrade(['grade', lab, ...args, '--out', out, '--no-sandbox', '--jobs', '1']);
    const [browser] = await Promise.all([
      chromium.launch({ executablePath: which('chromium') }),
      grade(join(root, 'class')),
    ]);
    onTestFinished(() => browser.close());
    const [first, second] = await Promise.all([
      startReview(out, '--as', 'ta-1'),
      startReview(out, '--as', 'ta-2', '--hide-names'),
    ]);
    const marking = new Marking(await GradedClass.open(out));
    const onDisk = () => marking.students().map(({ steps }) => steps[0].score);

    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const [trouble, sent] = [[], []];
    page.on('pageerror', (error) => trouble.push(error)).on('console', (message) => trouble.push(message.text()));
    let gate = Promise.resolve();
    await page.route('**/api/*', (route) => gate.then(() => route.continue()));
    const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
    /** A named key is in braces. */
    const type = async (keys) => {
      for (const [key, named] of keys.matchAll(/\{(.+?)\}|[^{]+/g))
        await (named ? page.keyboard.press(named) : page.keyboard.type(key));
    };
    /** The server answers nothing until `act` is over. */
    const unanswered = async (act) => {
      gate = act().then(() => page.locator('footer [role=status]').textContent());
      expect(await gate).toBe('Saving…');
      await shows('footer [role=status]', /^(Saved|Undone)/);
    };
    const expectUsable = async () => {
      await page.evaluate(axe.source);
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
        expect.soft(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
      }
      expect([await page.locator('img').count(), trouble]).toEqual([0, []]);
    };

    await page.goto(first.url);
    await shows('.given', 'def area(side):');
    await unanswered(async () => {
      await type(`1a{ArrowDown}{ArrowDown}cName **x**.\n${attack}{Control+Enter}`);
      // The third and fourth students' work has not come yet, nor has the offer for the second.
      await type('nniToo long{Tab}4\n{ArrowDown}pna1uns');
    });
    expect(onDisk()).toEqual([5, 5, 6, 8]);

    await shows('[data-line="3"] .comment strong', 'x');
    await type('jcname{ArrowDown}{Enter}');
    await shows('[data-line="1"] .comment', 'Too long');
    expect(await page.getByRole('textbox').inputValue()).toBe(`Name **x**.\n${attack}`);
    await type('{Escape}');
    await page.getByRole('button', { name: 'Change the item Unclear names' }).press('Enter');
    await unanswered(() => type('{Tab}1\n'));
    expect(onDisk()).toEqual([7, 7, 6, 8]);

    await unanswered(() => type('k1'));
    expect((await first.ask('markers')).unequal[0].sides).toMatchObject([
      { students: ['student-01'], items: ['names'] },
      { students: ['student-02'], items: [] },
    ]);
    await unanswered(() => type('uj'));

    // Another marker, who has not seen the mark on student-04, and new work from student-01.
    marking.save({ by: 'ta-2', student: 'student-04', step: 'S', items: [], comments: [{ text: 'Good, student-04' }] });
    await grade(join(root, 'late.py'), '--add', '--student', 'student-01');
    await shows('.list .tag', 'new work');
    await type('f');
    await shows('.notice', /Two marks.*ta-2 gave: Full points/);
    await type('f');
    await shows('.notice', 'New work');
    await shows('.comment.lost', 'x = side * 42');
    await type('c');
    await expectUsable();
    await type('{Escape}');
    await unanswered(() => type('yfy'));
    expect(onDisk()).toEqual([7, 7, 6, 8]);

    await page.getByRole('button', { name: 'Change the item Too long' }).press('Enter');
    await unanswered(() => page.getByRole('button', { name: 'Remove for everyone' }).press('Enter'));
    expect([onDisk(), await page.getByText('Too long').count()]).toEqual([[7, 7, 10, 8], 1]);

    await page.getByRole('link', { name: 'Markers' }).press('Enter');
    await page.getByLabel('Markers').fill('ta-1, ta-2');
    await type('{Enter}');
    await shows('.markers tr', /ta-1\s*4 of 4 marked/);
    await shows('.uses tr', /Mean, of 10\s*8$/);
    await shows('.uses tr', /Magic numbers \(−2\)\s*75%/);
    await expectUsable();
    await page.goto('about:blank');
    first.child.kill('SIGINT');
    await first.child;
    expect(gradesIn(out).map(({ score }) => score)).toEqual(['97', '97', '10', '98']);

    marking.save({ by: 'ta-1', student: 'student-04', step: 'S', items: [], comments: [{ text: 'Good, student-04' }] });
    page.on('response', (response) => sent.push(response.text()));
    await page.goto(second.url);
    await shows('.tally', '4 of 4');
    await shows('.source', 'def area');
    for (const { id } of (await second.ask('marking')).works)
      sent.push(fetch(second.url.replace('/?', `/api/work?id=${id}&`)).then((response) => response.text()));
    sent.push(JSON.stringify(await second.ask('markers')));
    const texts = (await Promise.all(sent)).join();
    expect([/student-0\d/.exec(texts), texts.includes('Good, ▒▒▒')]).toEqual([null, true]);
    await expect(second.ask('preview', { make: {} })).rejects.toThrow('names are hidden');
  },
);
