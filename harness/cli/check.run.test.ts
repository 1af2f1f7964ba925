import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { sampleFiles } from '../../fixtures/samples.js';
import { birthOf, descendantsOf } from '../host/sandbox/processes.js';
import { start } from '../testing/classes.js';
import { bin, stepgrade } from '../testing/cli.js';
import { assignmentWith } from '../testing/programs.js';
import { scratch } from '../testing/scratch.js';
import { testWith } from '../testing/tools.js';
import { commands } from './commands/index.js';

const withPython = testWith('python3');
const right = sampleFiles('guessing-game');
const wrong = sampleFiles('guessing-game', { edits: [{ find: '"Guess:\\t"', replace: '"Guess: "' }] });
const check = (files, ...args) => stepgrade(['check', 'guessing-game', ...args], { cwd: scratch(files) });

/** Only where the whole game matters is all of it graded. The slip in `wrong` costs 1 of the 8 points of step C. */
const stepC = ['--step', 'C'];

withPython('the exit status follows the score, and the files are left alone', async () => {
  const cwd = scratch(right);
  expect((await stepgrade(['check', 'guessing-game', ...stepC], { cwd })).status).toBe(0);
  expect(readdirSync(cwd)).toEqual(['guessing_game.py']);
  expect([
    (await check(wrong, ...stepC)).status,
    (await check(wrong, ...stepC, '--min-score', '7')).status,
    (await check(wrong, ...stepC, '--min-score', '7.5')).status,
  ]).toEqual([1, 0, 1]);
});

withPython('the last line of a report runs just the case to fix', async () => {
  const cwd = scratch(wrong);
  const line = (await stepgrade(['check', 'guessing-game'], { cwd })).stdout.trim().split('\n').at(-1);
  const { stdout } = await execa(`${line.replace(/^ *(npx )?stepgrade/, `node ${bin}`)} --format json`, {
    shell: true,
    cwd,
    reject: false,
  });
  expect(JSON.parse(stdout)).toMatchObject({
    format: 1,
    assignment: 'guessing-game',
    steps: [{ id: 'C', cases: [{ status: 'failed', location: { file: 'guessing_game.py', line: 37 } }] }],
  });
});

withPython('several formats are written in one run, and a job summary', async () => {
  const cwd = scratch(wrong);
  const args = ['check', 'guessing-game', '-f', 'junit=out/a.xml', '-f', 'html', '-o', 'out/a.html', '-f', 'github'];
  const { stdout } = await stepgrade([...args, ...stepC], {
    cwd,
    env: { GITHUB_STEP_SUMMARY: join(cwd, 'summary.md'), GITHUB_WORKSPACE: cwd },
  });
  expect(stdout).toContain('::error file=guessing_game.py,line=37,');
  expect(readdirSync(join(cwd, 'out'))).toEqual(['a.html', 'a.xml']);
  expect(readFileSync(join(cwd, 'summary.md'), 'utf8')).toContain('7 of 8');
});

test.each([
  [['check', 'guesing-game'], /Did you mean "guessing-game"/],
  [['check', 'guessing-game', 'nowhere.py'], /nowhere\.py does not exist\. Give the path/],
  [['check', 'guessing-game', '--step', 'Z'], /no step "Z".*Its steps are A, B/],
  [['check', 'guessing-game', '--case', 'zzz'], /No case is named "zzz"/],
  [['check', 'guessing-game', '--format', 'jsn'], /Did you mean "json"/],
  [['check', 'guessing-game', '-f', 'json', '-f', 'tap'], /Each format needs a file of its own/],
  [['check', 'guessing-game', '--python', 'nowhere'], /nowhere is not a working Python/],
  [['check', 'guessing-game', '--jobs', '0'], /Give a whole number, 1 or more/],
  [['check', 'flower'], /flower\.js was not found/],
  [['chek'], /Did you mean check/],
])('%j exits 2 and says what to do', async (args, message) => {
  expect(await stepgrade(args, { cwd: scratch(right) })).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test.each([
  ['string-games', 'correct', /cc was not found.*build-essential/],
  ['fruit-hangman', 'java', /javac was not found\. Install a JDK/],
])('a missing tool for %s is named', async (name, sample, message) => {
  expect(await stepgrade(['check', name, `fixtures/${name}/${sample}`], { env: { PATH: scratch() } })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test('every command has help with an example', async () => {
  const program = new Command('stepgrade');
  for (const register of commands) register(program);
  for (const command of program.commands) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toContain(`Examples:\n  stepgrade ${command.name()}`);
  }
  expect((await stepgrade(['check', '--help'])).stdout).toContain('Examples:\n  stepgrade check');
});

testWith('python3', 'script')('there is colour on a terminal, unless NO_COLOR is set', async () => {
  const onTerminal = async (NO_COLOR) =>
    (
      await execa('script', ['-qec', `node ${bin} check guessing-game -s A`, '/dev/null'], {
        cwd: scratch(right),
        input: '',
        env: { NO_COLOR, TERM: 'xterm' },
      })
    ).stdout;
  const reports = [await onTerminal(''), await onTerminal('1'), (await check(right, ...stepC)).stdout];
  expect(reports.map((text) => text.includes('\x1b['))).toEqual([true, false, false]);
});

withPython('--watch checks again when an editor puts a new file in place', async () => {
  const folder = scratch(wrong);
  const { says } = start(['check', 'guessing-game', join(folder, 'guessing_game.py'), '--watch']);
  await says(/99 of 100[\s\S]*Watching/);
  writeFileSync(join(folder, '.saving'), right['guessing_game.py']);
  renameSync(join(folder, '.saving'), join(folder, 'guessing_game.py'));
  await expect(says(/100 of 100/)).resolves.toBeUndefined();
});

for (const flags of [[], ['--no-sandbox'], ['--no-sandbox', '--no-fork']]) {
  withPython(`Ctrl-C leaves no process or scratch folder behind (${flags})`, async () => {
    const assignment = assignmentWith({ language: 'python', main: 'main.py' }, [{}], { limits: { cpuSeconds: 60 } });
    const [folder, TMPDIR] = [scratch({ 'main.py': 'import os\nos.system("sleep 59")' }), scratch()];
    const { child } = start(['check', assignment, folder, ...flags], undefined, { TMPDIR });
    const names = () => descendantsOf(child.pid).map((id) => readFileSync(`/proc/${id}/comm`, 'utf8'));
    await expect.poll(names, { timeout: 60_000 }).toContain('sleep\n');
    const started = descendantsOf(child.pid);
    child.kill('SIGINT');
    expect((await child).exitCode).toBe(130);
    await expect.poll(() => started.filter(birthOf), { timeout: 30_000 }).toEqual([]);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
}

test('play takes a word file however it was saved, and the board game resumes', async () => {
  const cwd = scratch({ 'mine.txt': '\ufeffOx\r\n\r\n' });
  expect((await stepgrade(['play', 'guessing-game', 'mine.txt'], { cwd, input: 'o\nx\nn\n' })).stdout).toMatch(
    /YOU GOT IT![\s\S]*Goodbye\.\n$/,
  );
  await stepgrade(['play', 'board-game'], { cwd, input: 'N\nS\nKim\nQ\nY\n' });
  expect((await stepgrade(['play', 'board-game'], { cwd, input: 'Y\nP\n' })).stdout).toContain('Kim\nHP: 100');
  for (const name of ['guessing-game', 'fruit-hangman', 'flower'])
    expect((await stepgrade(['play', name], { cwd })).stdout).toMatch(/_ ?_ ?_/);
  expect((await stepgrade(['play', 'string-games'], { cwd, input: 'WORDLE\ncrane\n' })).stdout).toMatch(/[012]{5}/);
});
