import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import axe from 'axe-core';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished } from 'vitest';
import { sampleFiles, samplesOf } from '../../fixtures/samples.js';
import { stepgrade } from '../testing/cli.js';
import { exportPage, openPage } from '../testing/page.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';

const test = testWith('chromium', 'python3');

const greeter = (...programs) =>
  scratch({
    'assignment.yaml': `format: 1\ntitle: Greeter\nlimits: {cpuSeconds: 1}\nprograms: ${JSON.stringify(programs)}`,
    '1.yaml':
      'format: 1\nstep: A\ntitle: Greet\npoints: 4\ncases:\n  - name: a name\n    transcript: |\n      Name: <<Ada>>\n      Hi Ada\n',
  });

/** A server of this test's own, which counts who asks. */
async function listener() {
  const asked = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { asked, url: `http://127.0.0.1:${server.address().port}/` };
}

/** What is printed tells what the program could reach. */
const reach = (url) => `
  const request = new XMLHttpRequest();
  let network = 'open';
  try { request.open('GET', '${url}', false); request.send(); } catch { network = 'closed'; }
  return [typeof document, globalThis.origin ?? 'null', network].join(' ');`;

test('Python: a runaway program gets the usual message, reaches nothing, and the next check works', async () => {
  const { asked, url } = await listener();
  const { check } = await openPage(await exportPage(greeter({ language: 'python', main: 'hi.py' })), false);
  const run = (code) => check({ 'hi.py': code });
  expect.soft(await run('x = 0\nwhile True:\n    x += 1')).toMatch(/never ends[\s\S]*hi\.py:2/);
  expect.soft(await run('print(sum(range(10**12)))')).toMatch(/never ends/);
  expect
    .soft(await run('while True:\n    try:\n        int(input("Name: "))\n    except:\n        pass'))
    .toMatch(/0 of 4/);
  expect.soft(await run('for _ in range(10**9):\n    print("x" * 99)')).toMatch(/printed/);
  expect.soft(await run('i = 0\nwhile i < 3:\n    j = i')).toMatch(/never ends: i stays 0/);
  expect.soft(await run('a = []\nwhile True:\n    a.append(bytearray(2**25))')).toMatch(/memory[\s\S]*hi\.py:3/);
  expect.soft(await run('open("none.txt")')).toContain('[Errno 2] No such file');
  const probe = `import pyodide_js\nprint(pyodide_js.runPython.constructor(${JSON.stringify(reach(url))})())`;
  expect.soft(await run(probe)).toContain('undefined null closed');
  expect(asked).toEqual([]);
  expect.soft(await run('import builtins\nbuiltins.print = None\nopen("/tmp/left", "w").close()')).toContain('0 of 4');
  expect.soft(await run('import os\nassert not os.listdir("/tmp")\nprint("Hi", input("Name: "))')).toContain('4 of 4');
});

test('JavaScript and TypeScript: the same, with each way of reading', async () => {
  const { asked, url } = await listener();
  const forms = [
    { language: 'javascript', main: 'hi.js' },
    { language: 'typescript', main: 'hi.ts' },
  ];
  const { check } = await openPage(await exportPage(greeter(...forms)), false);
  const run = (code) => check({ 'hi.js': code });
  const ask = 'require("readline-sync").question("Name: ")';
  expect.soft(await run('let x = 0;\nwhile (true) x++;')).toMatch(/never ends[\s\S]*hi\.js:2/);
  expect.soft(await run('let i = 0;\nwhile (i < 3) i * 2;')).toMatch(/never ends: i stays 0[\s\S]*Step through/);
  expect.soft(await run('for (let i = 0; i < 1; i += 0);')).toMatch(/never ends/);
  expect.soft(await run(`while (true) try { ${ask}; } catch {}`)).toMatch(/0 of 4/);
  expect.soft(await run('while (true) console.log("x".repeat(9999));')).toMatch(/printed/);
  expect.soft(await run('let s = "x";\nwhile (true) s += s;')).toMatch(/memory/);
  expect.soft(await run('const a = [];\nwhile (true) a.push(new Array(1e6).fill(0.5));')).toMatch(/memory|never ends/);
  expect.soft(await run('if (1) {\n  f();\n')).toMatch(/Unexpected end of input[\s\S]*line 2 marked/);
  expect.soft(await run(`console.log("Hi" + name, ${ask});`)).toContain('name is not defined');
  expect.soft(await run('require("node:zlib");')).toContain('This page lacks some modules');
  expect.soft(await run('let a = ;')).toMatch(/Unexpected token ';'[\s\S]*hi\.js:1/);
  expect.soft(await run('async function f() {\n  await 0;\n  null.x;\n}\nf();')).toMatch(/TypeError[\s\S]*hi\.js:3/);
  expect.soft(await run(`console.log((() => {${reach(url)}})());`)).toContain('undefined null closed');
  expect(asked).toEqual([]);
  expect.soft(await run('left = 1; String.prototype.left = 1;')).toContain('0 of 4');
  const streams = '{ input: process.stdin, output: process.stdout }';
  const correct = [
    `if (!globalThis.left && !"".left) console.log("Hi", ${ask});`,
    `const { log } = require("console"); location = ${ask}; log("Hi", location);`,
    'console.log("Hi " + require("prompt-sync")()("Name: "));',
    `const r = require("readline").createInterface(${streams});
     setTimeout(() => r.question("Name: ", (name) => { console.log("Hi", name); r.close(); }), 60000);`,
    `import { createInterface } from "node:readline/promises";
     const r = createInterface(${streams}); console.log("Hi", await r.question("Name: ")); r.close();`,
    `const fs = require("fs"); fs.writeFileSync("a.txt", ${ask}); console.log("Hi", fs.readFileSync("a.txt", "utf8"));`,
  ];
  for (const code of correct) expect.soft(await run(code), code).toContain('4 of 4');
  const typed = 'import * as keys from "readline-sync";\nconst name: string = keys.question("Name: ");';
  expect.soft(await check({ 'hi.ts': `${typed}\nnull.x;` })).toContain('Step through');
  expect(await check({ 'hi.ts': `${typed}\nconsole.log("Hi", name);` })).toContain('4 of 4');
});

test("a notebook, a set of objects and Node's timers work as they do with the command", async () => {
  const forms = [
    { language: 'python', main: 'hi.py' },
    { language: 'javascript', main: 'hi.js' },
  ];
  const { check } = await openPage(await exportPage(greeter(...forms)));
  const notebook = (...cells) => ({
    'hi.ipynb': JSON.stringify({ nbformat: 4, cells: cells.map((source) => ({ cell_type: 'code', source })) }),
  });
  const head = 'from IPython.display import HTML\nlen?\ndisplay(HTML("<b>"))';
  const letters = 'class Letter:\n  def __init__(self, text): self.text = text';
  const greets = 'print("Hi", "".join(one.text for one in set(map(Letter, input("Name: ")))))';
  expect.soft(await check(notebook(head, letters, greets))).toContain('4 of 4');
  expect.soft(await check(notebook(head, 'x = 0\n1 / x'))).toContain('code cell 2, line 2');
  const timers = `setTimeout(() => console.log('late'), 5)[Symbol.dispose]();
    AbortSignal.timeout(60000).onabort = () => console.log('Hi', require('readline-sync').question('Name: '));
    setTimeout(() => {}, 70000);`;
  for (const _ of [1, 2]) expect.soft(await check({ 'hi.js': timers })).toContain('4 of 4');
});

test('a student goes from a faulty file to a mended one, and every screen passes axe', async () => {
  const game = 'guessing-game';
  const { page, check } = await openPage(await exportPage(game));
  await page.setViewportSize({ width: 360, height: 740 });
  await page.evaluate(axe.source);
  async function expectUsable() {
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
      expect.soft(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
    }
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
  await page.click('text=The handout');
  await expectUsable();
  await page.click('text=The handout');
  expect(await check({ 'notes.txt': 'hello' })).toContain('guessing_game.py');

  const faulty = samplesOf(game).find(({ loses, says }) => loses && says);
  const report = await check(sampleFiles(game, faulty));
  for (const text of [faulty.says, 'Fix this first']) expect(report).toContain(text);
  expect(await page.innerText('main')).toContain('final score can be higher');
  expect(await page.locator('.card > figure [aria-current]').count()).toBeGreaterThan(0);
  await expectUsable();

  const source = sampleFiles(game)['guessing_game.py'];
  const zip = Buffer.from(zipSync({ 'lab/guessing_game.py': strToU8(source) }));
  expect(await check({ 'work.zip': zip })).toContain('100 of 100');
  await page.press('text=Play your program', 'Enter');
  await page.waitForSelector('#line:focus');
  await page.keyboard.type('e\n');
  await page.waitForFunction(() => /Guess:\te\n[\s\S]*Guess:/.test(document.getElementById('screen').textContent));
  await expectUsable();
  await page.keyboard.press('Escape');

  // Where the browser gives a handle, checking again reads the file anew.
  await page.evaluate(
    (texts) => {
      const getFile = async () => new File([texts[Number(window.isMended ?? 0)]], 'guessing_game.py');
      const own = { kind: { value: 'file' }, name: { value: 'guessing_game.py' }, getFile: { value: getFile } };
      window.showOpenFilePicker = async () => [Object.create(FileSystemFileHandle.prototype, own)];
    },
    ['print(', source],
  );
  await page.click('text=Choose a file');
  await page.waitForSelector('.score:has-text("0 of 100"):not(:has-text("100 of"))');
  await page.evaluate('window.isMended = true');
  await page.click('text=Check again');
  await page.waitForSelector('.score:has-text("100 of 100")');
});

test('files, a zip and a folder can be dropped or picked, and what was dropped is read anew', async () => {
  const { page } = await openPage(await exportPage(greeter({ language: 'javascript', main: 'hi.js' })));
  const files = {
    'hi.js': 'console.log(require("./word.js"), require("readline-sync").question("Name: "));',
    'word.js': 'module.exports = "Hi";',
  };
  const folder = scratch(files);
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
  const session = await page.context().newCDPSession(page);
  async function drop(...paths) {
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 50, y: 50, data });
  }
  async function reportAfter(action) {
    await page.evaluate(() => document.body.removeAttribute('data-state'));
    await action();
    await page.waitForSelector('body[data-state]:not([data-state=checking])');
    return page.innerText('main');
  }
  expect(await reportAfter(() => drop(join(folder, 'hi.js'), join(folder, 'word.js')))).toContain('4 of 4');
  expect(await reportAfter(() => drop(join(scratch({ 'a.zip': Buffer.from(zip) }), 'a.zip')))).toContain('4 of 4');
  expect(await reportAfter(() => drop(folder))).toContain('4 of 4');
  writeFileSync(join(folder, 'word.js'), 'module.exports = "Bye";');
  expect(await reportAfter(() => page.click('text=Check again'))).toContain('Bye');

  // No driver can answer the dialogue that gives a handle. Without it the page uses an input, as in other browsers.
  await page.evaluate('window.showDirectoryPicker = undefined');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#choose-folder')]);
  expect(await reportAfter(() => chooser.setFiles(scratch(files)))).toContain('4 of 4');
});

test('export web refuses a solution that needs what a page lacks', async () => {
  const folder = scratch({
    'assignment.yaml': readFileSync(join(greeter({ language: 'python', main: 'hi.py' }), 'assignment.yaml'))
      .toString()
      .concat('\nreference: {solution: solution}'),
    '1.yaml': readFileSync(join(greeter(), '1.yaml')),
    'solution/hi.py': 'import threading\nthreading.Thread(target=lambda: print("Hi", input("Name: "))).start()',
  });
  await expect(exportPage(folder)).rejects.toThrow(
    /In a page the solution fails "a name" of step A.*can't start new thread/,
  );
});

test('with no Python, check uses Pyodide and says so, and grade refuses', async () => {
  const env = { PATH: scratch() };
  const work = scratch(sampleFiles('guessing-game'));
  const checked = await stepgrade(['check', 'guessing-game', work], { env });
  expect([checked.status, checked.stdout, checked.stderr]).toEqual([
    0,
    expect.stringContaining('100 of 100'),
    expect.stringContaining('Pyodide'),
  ]);
  const input = scratch({ 'student-01/guessing_game.py': sampleFiles('guessing-game')['guessing_game.py'] });
  const graded = await stepgrade(['grade', 'guessing-game', input, '--out', scratch(), '--no-sandbox'], { env });
  expect([graded.status, graded.stderr]).toEqual([2, expect.stringContaining('Python 3.9 or later was not found')]);
});

test('a page with a damaged part says so, whether its base64 or its gzip is broken', async () => {
  const file = await exportPage(greeter({ language: 'javascript', main: 'hi.js' }));
  const whole = readFileSync(file, 'utf8');
  for (const junk of ['!', 'AAAA']) {
    writeFileSync(file, whole.replace('data-part="javascript/worker.js">', `$&${junk}`));
    const { page } = await openPage(file);
    expect(await page.textContent('#status')).toContain('stepgrade itself went wrong');
  }
});

test('a page reads a zip as the command does, and shows its licences offline', async () => {
  const { page, check } = await openPage(await exportPage(greeter({ language: 'javascript', main: 'a.js' })));
  const source = 'console.log("Hi " + require("readline-sync").question("Name: "));';
  const zipOf = (level) => Buffer.from(zipSync({ 'lab/a.js': strToU8(source + ' '.repeat(200_000)) }, { level }));
  expect(await check({ 'a.zip': zipOf(6) })).toContain('4 of 4');
  const damaged = Buffer.from(zipOf(0).toString('latin1').replace('Hi', 'Ho'), 'latin1');
  expect(await check({ 'a.zip': damaged })).toContain('the checksum of lab/a.js is wrong');
  expect(await check({ 'a.zip': zipOf(6).fill(255, 45, 60) })).toContain('a.zip is not a readable zip');

  expect(await page.isVisible('#licences')).toBe(false);
  await page.click('text=Licences of the software');
  expect(await page.innerText('#licences:visible')).toMatch(/^pyodide \d.*Mozilla Public License.*^CPython 3/ms);
});
