import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { create } from 'tar';
import { expect, onTestFinished } from 'vitest';
import { stepgrade } from '../testing/cli.js';
import { exportPage, openPage, sharedChromium } from '../testing/page.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';

const test = testWith('chromium', 'python3');
const profile = sharedChromium();
const [python, javascript] = ['{language: python, main: hi.py}', '{language: javascript, main: hi.js}'];
const ask = 'require("readline-sync").question("Name: ")';
const greets = `console.log("Hi", ${ask});`;

const greeter = (programs, settings = '', files = {}) =>
  scratch({
    'assignment.yaml': `format: 1\ntitle: Greeter\nprograms: [${programs}]\n${settings}`,
    '1.yaml':
      'format: 1\nstep: A\ntitle: Greet\npoints: 4\ncases:\n  - name: a name\n    transcript: |\n      Name: <<Ada>>\n      Hi Ada\n',
    ...files,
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

/** Plays what the editor holds, and gives the screen and the last words. */
async function play(page, lines, button = '#games > button') {
  if (button.startsWith('#games')) await page.click('#player-tab');
  await page.click(button);
  await page.keyboard.type(lines);
  await page.waitForSelector('#player:is([data-state=over], [data-state=failed])');
  return (await page.locator('#screen, #player-status').allTextContents()).join('');
}

test('Python: a runaway program gets the usual message, can be stopped, and reaches nothing', async () => {
  // A page goes by the clock. A busy machine must not end a run before its cause is found, or before Stop.
  const lab = greeter(python, 'limits: {cpuSeconds: 60}');
  const { asked, url } = await listener();
  const { page, check, write, after } = await openPage(await profile(false), await exportPage(lab));
  const run = (code) => check({ 'hi.py': code });
  expect
    .soft(await run('while True:\n    try:\n        int(input("Name: "))\n    except:\n        pass'))
    .toMatch(/0 of 4/);
  expect.soft(await run('for _ in range(10**9):\n    print("x" * 9999)')).toMatch(/printed/);
  expect.soft(await run('i = 0\nwhile i < 3:\n    j = i')).toMatch(/never ends: i stays 0/);
  expect.soft(await run('a = []\nwhile True:\n    a.append(bytearray(2**30))')).toMatch(/memory[\s\S]*hi\.py:3/);
  expect.soft(await run('open("none.txt")')).toContain('[Errno 2] No such file');
  const probe = `import pyodide_js\nprint(pyodide_js.runPython.constructor(${JSON.stringify(reach(url))})())`;
  expect.soft(await run(probe)).toContain('undefined null closed');
  expect(asked).toEqual([]);
  expect.soft(await run('import builtins\nbuiltins.print = None\nopen("/tmp/left", "w").close()')).toContain('0 of 4');
  expect.soft(await run('import os\nassert not os.listdir("/tmp")\nprint("Hi", input("Name: "))')).toContain('4 of 4');

  const notebook = (...cells) => ({
    'hi.ipynb': JSON.stringify({ nbformat: 4, cells: cells.map((source) => ({ cell_type: 'code', source })) }),
  });
  const head = 'from IPython.display import HTML\nlen?\ndisplay(HTML("<b>"))';
  const letters = 'class Letter:\n  def __init__(self, text): self.text = text';
  const ofSet = 'print("Hi", "".join(one.text for one in set(map(Letter, input("Name: ")))))';
  expect.soft(await check(notebook(head, letters, ofSet))).toContain('4 of 4');
  expect.soft(await check(notebook(head, 'x = 0\n1 / x'))).toContain('code cell 2, line 2');

  // The player keeps the two streams in order, and a colour from one turn to the next.
  await write(`import sys
print("a", end="")
print("<b>", file=sys.stderr, end="")
n = int(input("\\x1b[32mc"))
print("d\\x1b[0m\\x1b[2Je")
n = 1 / n`);
  expect(await play(page, '0\n')).toMatch(/^a<b>c0\nde\nThe program crashed with ZeroDivisionError/);
  const coloured = (name) => page.locator(`#screen [style*=ansi-${name}]`).allTextContents();
  expect([await coloured('red'), await coloured('green')]).toEqual([['<b>'], ['c', 'd']]);
  expect(await page.textContent('.at-fault')).toBe('n = 1 / n');
  await page.click('text=Step through this game');
  await page.click('#game-trace >> text=Last');
  expect(await page.textContent('#game-trace .state')).toContain('n0');

  // This loop is in C, where the hook cannot stop it. The check that follows needs a new worker.
  await write('input()\nsum(range(10**12))');
  await page.click('#games > button');
  await page.waitForSelector('#player[data-state=waiting]');
  await page.keyboard.type('\n');
  await page.waitForSelector('#player[data-state=busy]');
  await page.click('#stop');
  expect(await page.textContent('#player-status')).toBe('Stopped.');
  await write('print("Hi", input("Name: "))');
  expect(await after(() => page.click('#check'))).toContain('4 of 4');
});

test('JavaScript and TypeScript: the same, with each way of reading', async () => {
  const { asked, url } = await listener();
  const lab = greeter(`${javascript}, {language: typescript, main: hi.ts}`);
  const [context, file, requests] = [await profile(false), await exportPage(lab), []];
  expect(statSync(file).size).toBeLessThan(2e6);
  context.on('request', (request) => requests.push(request.url()));
  const { check } = await openPage(context, file);
  expect(requests.filter((address) => !address.startsWith('blob:'))).toEqual([pathToFileURL(file).href]);
  const run = (code) => check({ 'hi.js': code });
  expect.soft(await run('let i = 0;\nwhile (i < 3) i * 2;')).toMatch(/never ends: i stays 0[\s\S]*Step through/);
  expect.soft(await run('for (let i = 0; i < 1; i += 0);')).toMatch(/never ends/);
  expect.soft(await run(`while (true) try { ${ask}; } catch {}`)).toMatch(/0 of 4/);
  expect.soft(await run('while (true) console.log("x".repeat(9999));')).toMatch(/printed/);
  expect.soft(await run('let s = "x";\nwhile (true) s += s;')).toMatch(/memory/);
  expect.soft(await run('if (1) {\n  f();\n')).toMatch(/Unexpected end of input/);
  expect.soft(await run(`console.log("Hi" + name, ${ask});`)).toContain('name is not defined');
  expect.soft(await run('require("node:zlib");')).toContain('This page lacks some modules');
  expect.soft(await run('let a = ;')).toMatch(/Unexpected token ';'[\s\S]*hi\.js:1/);
  expect.soft(await run('async function f() {\n  await 0;\n  null.x;\n}\nf();')).toMatch(/TypeError[\s\S]*hi\.js:3/);
  expect.soft(await run(`console.log((() => {${reach(url)}})());`)).toContain('undefined null closed');
  expect(asked).toEqual([]);
  expect.soft(await run('left = 1; String.prototype.left = 1;')).toContain('0 of 4');
  const streams = '{ input: process.stdin, output: process.stdout }';
  const timers = `setTimeout(() => console.log('late'), 5)[Symbol.dispose]();
    AbortSignal.timeout(60000).onabort = () => console.log('Hi', ${ask});
    setTimeout(() => {}, 70000);`;
  const correct = [
    `if (!globalThis.left && !"".left) ${greets}`,
    `const { log } = require("console"); location = ${ask}; log("Hi", location);`,
    'console.log("Hi " + require("prompt-sync")()("Name: "));',
    `const r = require("readline").createInterface(${streams});
     setTimeout(() => r.question("Name: ", (name) => { console.log("Hi", name); r.close(); }), 60000);`,
    `import { createInterface } from "node:readline/promises";
     const r = createInterface(${streams}); console.log("Hi", await r.question("Name: ")); r.close();`,
    `const fs = require("fs"); fs.writeFileSync("a.txt", ${ask}); console.log("Hi", fs.readFileSync("a.txt", "utf8"));`,
    timers,
    timers,
  ];
  for (const code of correct) expect.soft(await run(code), code).toContain('4 of 4');
  const typed = 'import * as keys from "readline-sync";\nconst name: string = keys.question("Name: ");';
  expect.soft(await check({ 'hi.ts': `${typed}\nnull.x;` })).toContain('Step through');
  expect(await check({ 'hi.ts': `${typed}\nconsole.log("Hi", name);` })).toContain('4 of 4');
});

test('a check shows its steps and its first hang as they come, and any failing case can be followed', async () => {
  const cases = (name, length) =>
    Array.from({ length }, (_, index) => index + 1)
      .map((n) => `\n  - {name: ${name} ${n}, call: '${name}(${n})', returns: ${2 * n}}`)
      .join('');
  const lab = greeter(javascript, 'limits: {cpuSeconds: 1}', {
    '1.yaml': `format: 1\nstep: A\ntitle: Twice\npoints: 8\ncases:${cases('twice', 8)}`,
    // Each takes a second to hang, so the check is still going when it is stopped.
    '2.yaml': `format: 1\nstep: B\ntitle: Slowly\npoints: 8\ncases:${cases('slowly', 60)}`,
    '4.yaml': 'format: 1\nstep: D\ntitle: Style\npoints: 5\nrubric: [{id: names, text: Unclear names, points: -3}]',
    '3.yaml': `format: 1\nstep: C\ntitle: Ask\npoints: 1\ncases: [{name: asks, call: ask(), transcript: "Name: <<Ada>>\\n", returns: Ada}]`,
  });
  const { page, write, after } = await openPage(await profile(), await exportPage(lab));
  const source = (loop) =>
    `const twice = (n) => n * n;\nfunction slowly(n) {\n  ${loop}\n  return 2 * n;\n}\nconst ask = () => [${ask}];`;
  await write(source('for (;;) n++;'));
  await page.click('#check');
  await page.waitForSelector('#report:has(#hang .card) .steps summary');
  expect(await page.textContent('#report')).toMatch(/slowly 1[\s\S]*never ends[\s\S]*A Twice 7 of 8 cases failed/);
  expect([await page.textContent('.at-fault'), await page.textContent('#score')]).toEqual(['  for (;;) n++;', '']);
  await page.click('#stop');
  expect(await page.textContent('#status')).toBe('Stopped.');

  // A new check takes the place of one that hangs.
  await page.click('#check');
  await write(source(''));
  expect(await after(() => page.click('#check'))).toContain('9 of 17');
  expect(await page.textContent('.steps > :last-child')).toMatch(/^–D Style .*by hand/);
  expect(await page.textContent('#report')).not.toContain('not on this page');
  await page.press('.cm-content', 'ControlOrMeta+Home');
  await page.keyboard.type('\n\n');
  expect(await page.textContent('.at-fault')).toBe('const twice = (n) => n * n;');
  await page.click('.steps summary:has-text("Twice")');
  await page.click('.steps li:has-text("twice 7") summary');
  await page.click('.steps trace-viewer >> text=Last');
  expect(await page.textContent('.steps .now')).toContain('returns 49');
  expect(await play(page, 'Bo\n', 'text=Play this case by hand')).toBe("Name: Bo\nask() returned ['Bo'].");
});

test('the editor opens beside the handout, and a starter saved on Windows keeps its ways', async () => {
  const saved = (body) => `\ufeffif (true) {\r\n\tlet a;${body}\r\n}`;
  const lab = greeter(javascript, 'starter: starter', {
    'starter/hi.js': saved(''),
    'starter/a.txt': 'data',
    'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
    'handout.md': '![A dot](dot.svg) [The data](starter/a.txt)',
  });
  const { page, code, after } = await openPage(await profile(), await exportPage(lab));
  async function downloaded(button) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
  }
  const sourceIn = async (button) => Buffer.from(unzipSync((await downloaded(button))[1])['hi.js']).toString();
  const [editor, handout] = await Promise.all(['#editor', '#handout'].map((id) => page.locator(id).boundingBox()));
  expect(handout.x).toBeGreaterThanOrEqual(editor.x + editor.width);
  expect(await page.$eval('#handout img', (image) => image.decode().then(() => image.naturalWidth))).toBe(7);
  expect((await downloaded('text=The data')).map(String)).toEqual(['a.txt', 'data']);

  expect(await page.textContent('.cm-line .tok-keyword')).toBe('if');
  await page.press('.cm-content', 'ControlOrMeta+f');
  await page.fill('.cm-search [name=search]', 'let a');
  for (const key of ['End', 'Enter', 'Escape', 'End', 'Enter', 'b']) await page.keyboard.press(key);
  expect(await code()).toBe('if (true) {\n\tlet a;\n\tb\n}');
  await after(() => page.setInputFiles('#files', join(lab, 'starter/a.txt')));
  expect(await page.textContent('.foot')).toMatch(/changes that are not downloaded.*hands nothing in/);
  for (const text of ['More', 'Go back to the starter']) await page.getByText(text, { exact: true }).click();
  await page.press('.cm-content', 'ControlOrMeta+z');
  expect(await sourceIn('#download')).toBe(saved('\r\n\tb'));
  await page.click('text=More');
  expect(await sourceIn('text=Download the starter')).toBe(saved(''));
});

test('files, archives and folders are read as the command reads them', async () => {
  const lab = greeter('{language: javascript, main: hi.js, files: [word.js]}');
  const { page, check, after, code } = await openPage(await profile(), await exportPage(lab));
  const files = { 'hi.js': `console.log(require("./word.js"), ${ask});`, 'word.js': 'module.exports = "Hi";' };
  const alone = await check({ 'hi (1).js': files['hi.js'] });
  expect([alone, await code()]).toEqual([expect.stringContaining('word.js is missing'), files['hi.js']]);
  expect(alone).not.toContain('This page lacks');
  expect(await check({ 'word.js': files['word.js'] })).toContain('4 of 4');
  expect(await page.textContent('#notice')).toContain('You did not choose hi.js');
  expect(await check({ 'notes.txt': 'hello' })).toContain('hi.js was not found');

  const zipOf = (all, level = 1) =>
    Buffer.from(
      zipSync(Object.fromEntries(Object.entries(all).map(([name, text]) => [`lab/${name}`, strToU8(text)])), { level }),
    );
  const bulk = { 'demo.mp4': ' '.repeat(2 ** 21), 'env/pyvenv.cfg': '', 'env/lib/hi.js': '' };
  expect(await check({ 'a.zip': zipOf({ ...files, ...bulk }) })).toMatch(
    /4 of 4[\s\S]*Left out a\.zip\/lab\/demo\.mp4/,
  );
  expect(await page.locator('#file-tabs button').allTextContents()).toEqual(['hi.js', 'word.js']);
  const damaged = Buffer.from(zipOf(files, 0).toString('latin1').replace('Hi', 'Ho'), 'latin1');
  expect(await check({ 'a.zip': damaged })).toContain('the checksum of lab/word.js is wrong');
  expect(await check({ 'a.zip': zipOf(files).fill(255, 40, 55) })).toContain('a.zip is not a readable zip');
  const folder = scratch(files);
  const tar = create({ cwd: folder, gzip: true, sync: true }, ['.']).read();
  expect(await check({ 'a.tar.gz': tar })).toContain('4 of 4');
  expect(await check({ 'a.tar.gz': tar.subarray(0, 60) })).toContain('a.tar.gz is not a readable tar');

  const session = await page.context().newCDPSession(page);
  async function drop(...paths) {
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 200, y: 300, data });
  }
  expect(await after(() => drop(join(folder, 'hi.js'), join(folder, 'word.js')))).toContain('4 of 4');
  expect(await after(() => drop(folder))).toContain('4 of 4');
  writeFileSync(join(folder, 'word.js'), 'module.exports = "Bye";');
  expect(await after(() => page.click('text=Check again'))).toContain('Bye');

  // Other browsers give no handles, but entries, which Chromium cannot read on file://.
  await page.evaluate((texts) => {
    window.showDirectoryPicker = DataTransferItem.prototype.getAsFileSystemHandle = undefined;
    const left = Object.entries(texts).map(([name, text]) => ({
      name,
      isFile: true,
      file: (give) => give(new Blob([text])),
    }));
    const createReader = () => ({ readEntries: (give) => give(left.splice(0, 1)) });
    DataTransferItem.prototype.webkitGetAsEntry = () => ({ name: 'lab', isDirectory: true, createReader });
  }, files);
  expect(await after(() => drop(folder))).toContain('4 of 4');
  await page.click('text=More');
  const chooserAfter = async (button) => (await Promise.all([page.waitForEvent('filechooser'), page.click(button)]))[0];
  const chooser = await chooserAfter('#choose-folder');
  expect(await after(() => chooser.setFiles(folder))).toContain('Bye');
  writeFileSync(join(folder, 'word.js'), 'module.exports = "Hello";');
  expect(await (await chooserAfter('text=Check again')).element().evaluate((input) => input.webkitdirectory)).toBe(
    true,
  );

  await page.click('text=Licences of the software');
  expect(await page.innerText('#licences:not(:empty)')).toMatch(/^pyodide \d.*Mozilla Public License.*^CPython 3/ms);
});

test('work outlives a crash, another tab and a new starter, until it is cleared', async () => {
  const lab = greeter(javascript, 'starter: starter', { 'starter/hi.js': '// old' });
  const [context, file] = [await profile(), await exportPage(lab)];
  const first = await openPage(context, file);
  await first.write('// mine');
  await first.page.waitForSelector('#saved:has-text("Saved in this browser")');
  const crashing = (await context.newCDPSession(first.page)).send('Page.crash').catch(() => {});
  await Promise.race([first.page.waitForEvent('crash'), crashing]);
  const [one, other] = [await openPage(context, file), await openPage(context, file)];
  expect(await one.code()).toBe('// mine');
  await other.write('// from the other');
  await one.page.waitForSelector('#notice:has-text("another tab")');
  expect(await one.code()).toBe('// from the other');
  await other.page.close();

  expect(await one.check({ 'hi.js': greets })).toContain('4 of 4');
  await one.page.click('text=Bring it back');
  expect(await one.code()).toBe('// from the other');

  one.page.once('dialog', (dialog) => dialog.accept('notes.txt'));
  for (const text of ['More', 'New file']) await one.page.getByText(text, { exact: true }).click();
  await one.page.keyboard.type('a note');
  for (const text of ['More', 'Remove notes.txt', 'Bring it back', 'notes.txt'])
    await one.page.getByText(text, { exact: true }).click();
  expect(await one.code()).toBe('a note');

  writeFileSync(join(lab, 'starter/hi.js'), '// new');
  const newFile = await exportPage(lab);
  const anew = await openPage(context, newFile);
  expect([await anew.code(), await anew.page.textContent('#notice')]).toEqual([
    '// from the other',
    expect.stringContaining('The starter has changed'),
  ]);
  anew.page.once('dialog', (dialog) => dialog.accept());
  // Both tabs load again, and a tab can show its starter before it does.
  await Promise.all([anew.page.waitForEvent('load'), one.page.waitForEvent('load'), anew.page.click('#clear')]);
  await anew.page.waitForSelector('.cm-line:has-text("// new")');
  await one.page.waitForSelector('.cm-line:has-text("// old")');
  expect(await one.page.evaluate('localStorage.length')).toBe(0);

  const strict = await profile();
  await strict.addInitScript('Object.defineProperty(window, "localStorage", { get() { throw new DOMException() } })');
  const unstored = await openPage(strict, newFile);
  await unstored.write(greets);
  expect(await unstored.page.textContent('#trouble')).toContain('cannot store your work');
  expect(await unstored.after(() => unstored.page.click('#check'))).toContain('4 of 4');

  // A damaged page says so, whether its base64 or its gzip is broken.
  const whole = readFileSync(file, 'utf8');
  for (const [part, junk] of Object.entries({ 'javascript/worker.js': '!', 'grader.js': 'AAAA', 'page.js': 'AAAA' })) {
    writeFileSync(file, whole.replace(`data-part="${part}">`, `$&${junk}`));
    await one.page.reload();
    await one.page.waitForSelector('#status:has-text("stepgrade itself went wrong")');
  }
});

test('export web refuses a solution that needs what a page lacks', async () => {
  const folder = greeter(javascript, 'reference: {solution: solution}', {
    'solution/hi.js': `require("node:zlib"); ${greets}`,
  });
  await expect(exportPage(folder)).rejects.toThrow(/In a page the solution fails "a name" of step A.*node:zlib/);
});

test('with no Python, check uses Pyodide and says so, and grade refuses', async () => {
  const [env, lab, work] = [
    { PATH: scratch() },
    greeter(python),
    scratch({ 'student-01/hi.py': 'print("Hi", input("Name: "))' }),
  ];
  const checked = await stepgrade(['check', lab, work], { env });
  expect([checked.status, checked.stdout, checked.stderr]).toEqual([
    0,
    expect.stringContaining('4 of 4'),
    expect.stringContaining('Pyodide'),
  ]);
  const graded = await stepgrade(['grade', lab, work, '--out', scratch(), '--no-sandbox'], { env });
  expect([graded.status, graded.stderr]).toEqual([2, expect.stringContaining('Python 3.9 or later was not found')]);
});
