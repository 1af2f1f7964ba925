import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect } from 'vitest';
import { sampleFiles } from '../../fixtures/samples.js';
import { stepgrade } from '../testing/cli.js';
import { casesOf, verdictOf } from '../testing/programs.js';
import { testWith } from '../testing/tools.js';
import { startWindows, type Windows, windowsTools } from '../testing/wine.js';

let started: Promise<Windows> | undefined;
afterAll(async () => (await started)?.close());

const test = (name, body) =>
  testWith(
    'wine',
    `${windowsTools}/node.exe`,
    'python3',
    'ps',
  )(`under Wine, ${name}`, async () => {
    started ??= startWindows();
    await body(await started);
  });

/** The files of an assignment in the folder `lab`. Each case gives the program its name as an argument. */
function lab(program, cases) {
  const named = Object.entries(cases).map(([name, item]) => ({ name, args: [name], ...item }));
  return {
    'lab/assignment.yaml': JSON.stringify({ format: 1, title: 'Lab', programs: [program], limits: { cpuSeconds: 2 } }),
    'lab/a.yaml': JSON.stringify({ format: 1, step: 'A', title: 'All', points: named.length, cases: named }),
  };
}

test('a correct flower has full marks where it reads with readline-sync', async ({ folder, cmd }) => {
  const { status, out } = await cmd('stepgrade check flower --step guess', folder(sampleFiles('flower')));
  expect([status, out]).toEqual([0, expect.stringContaining('25 of 25')]);
});

test("a student's bundle from Linux checks cases and rules", async ({ folder, cmd }) => {
  const bundle = join(folder(), 'Zoë Ann');
  expect((await stepgrade(['export', 'student', 'guessing-game', '--out', bundle])).status).toBe(0);
  const source = sampleFiles('guessing-game')['guessing_game.py'];
  writeFileSync(join(bundle, 'guessing_game.py'), source.replaceAll('\n', '\r\n'));
  const { status, out } = await cmd('node check.mjs --step A --step rules -f json', bundle);
  expect([status, JSON.parse(out).score]).toEqual([0, 10]);
});

test('init, record and grade work, and cmd takes the suggested commands', async ({ folder, cmd }) => {
  const source = 'import random\r\nprint("Zoë", input("Name: "), random.randint(1, 9))\r\n';
  const cwd = folder({
    'hi.py': source,
    'my class/student-01/hi.py': source,
    'my class/student-02/hi.py': source.replace('9))', '9) + 1)'),
  });
  const suggested = ({ out }, verb) => out.match(new RegExp(`stepgrade ${verb} .*`))[0];
  const made = await cmd('stepgrade init "lab 1" --solution hi.py', cwd);
  expect((await cmd(suggested(made, 'record'), cwd, 'Ada\r\n')).out).toMatch(/Zoë Ada \d/);
  expect((await cmd('stepgrade grade "lab 1" "my class" --out grades --no-sandbox', cwd)).status).toBe(0);
  expect(readFileSync(join(cwd, 'grades/grades.csv'), 'utf8')).toMatch(/student-01,10,10,.*student-02,\d(\.\d+)?,10,/s);
  // PowerShell ends a folder's name with a backslash, which is doubled before a quote.
  const checked = await cmd('stepgrade check "lab 1" ".\\my class\\student-02\\\\"', cwd);
  const again = await cmd(suggested(checked, 'check'), cwd);
  expect([again.status, again.out]).toEqual([1, expect.stringContaining('hi.py:2')]);
});

test('Python is found behind a .cmd shim, is built, acts as on Linux, and leaves nothing', async ({ folder, cmd }) => {
  const mark = `left-by-${process.pid}`;
  const source = `import asyncio, csv, msvcrt, os, subprocess, sys, made
if sys.argv[1] == "console":
    os.system("pause")
    asyncio.run(asyncio.sleep(600))
    print(made.word, msvcrt.getwch())
    with open("out.csv", "w") as file: csv.writer(file).writerow([1, 2])
else:
    child = [sys.executable, "-c", "import time; print('up', flush=True); time.sleep(300)", "${mark}"]
    print(subprocess.Popen(child, stdout=subprocess.PIPE, text=True).stdout.readline(), end="")
    while sys.argv[1] == "hang": pass`;
  const build = `python -c "open('made.py', 'w').write('word = 7')" && echo built`;
  const cases = {
    console: { transcript: '<<k>>\n7 k\n', filesAfter: { 'out.csv': '1,2\n' } },
    child: { transcript: 'up\n' },
    hang: { transcript: 'up\n' },
  };
  const cwd = folder({
    ...lab({ language: 'python', main: 'main.py', build }, cases),
    'work/main.py': source,
    'my shims/snake.cmd': '@C:\\tools\\python.exe %*\r\n',
  });
  const { out } = await cmd('stepgrade check lab work --python "my shims\\snake" -f json', cwd);
  const results = casesOf(JSON.parse(out));
  expect(results.map(verdictOf)).toEqual(['passed', 'passed', expect.stringContaining('never ends')]);
  expect(results[2].location.line).toBe(10);
  await expect.poll(async () => (await execa`ps -eww -o args`).stdout.includes(mark), { timeout: 30_000 }).toBe(false);
  // Wine links a user's folders to the home that holds them, and find follows no link.
  expect((await execa`find ${join(cwd, '../users')} -name stepgrade-*`).stdout).toBe('');
});
