import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { assignmentWith, casesOf, verdictOf } from '../../testing/programs.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';
import { packageFile } from '../system/package.js';
import { which } from '../system/which.js';

const test = testWith('bwrap', 'python3');
const stepgrade = [process.execPath, packageFile('bin', 'stepgrade.js')];
const run = ([file, ...args], env = {}) => execa(file, args, { env, reject: false });

/** A PATH on which `bwrap` is this shell script. */
function withBubblewrap(script) {
  const folder = scratch({ bwrap: `#!/bin/sh\n${script}` });
  chmodSync(join(folder, 'bwrap'), 0o755);
  return { PATH: `${folder}:${process.env.PATH}`, GITHUB_ACTIONS: '' };
}

test('a bubblewrap that cannot size a disk, like 0.6, is used, and the disk is still capped', async () => {
  const env = withBubblewrap(`case "$*" in *--size*) echo "bwrap: Unknown option --size" >&2; exit 1;; esac
exec ${which('bwrap')} "$@"`);
  const cases = ['1', '50'].map((count) => ({ args: [count], transcript: 'done\n' }));
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, cases);
  const source =
    'import sys\nfor n in range(int(sys.argv[1])): open(str(n), "wb").write(bytes(2 ** 22))\nprint("done")';
  const { stdout } = await run([...stepgrade, 'check', assignment, scratch({ 'main.py': source }), '-f', 'json'], env);
  const result = JSON.parse(stdout);
  expect([result.sandbox, ...casesOf(result).map(verdictOf)]).toEqual([
    'bubblewrap',
    'passed',
    expect.stringMatching(/^failed: .*files/),
  ]);
});

test('doctor says what works, and where AppArmor is in the way it and grade name the remedy', async () => {
  const healthy = await run([...stepgrade, 'doctor', 'guessing-game']);
  expect([healthy.exitCode, healthy.stdout]).toEqual([0, expect.stringMatching(/yes +The sandbox\nyes +Python/)]);
  const lacking = await run([...stepgrade, 'doctor', 'guessing-game', '--python', 'absent']);
  expect([lacking.exitCode, lacking.stdout]).toEqual([1, expect.stringMatching(/no +Python\n.*Install it/)]);
  const env = withBubblewrap('echo "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted" >&2; exit 1');
  const blocked = await run([...stepgrade, 'doctor', 'guessing-game'], env);
  expect([blocked.exitCode, blocked.stdout]).toEqual([
    1,
    expect.stringMatching(/no +The sandbox.*apparmor_parser.*yes +Python/s),
  ]);
  const students = scratch({ 'student-01/guessing_game.py': 'pass' });
  const refused = await run([...stepgrade, 'grade', 'guessing-game', students, '--out', join(scratch(), 'out')], env);
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('apparmor_parser')]);
});

testWith(
  'bwrap',
  'python3',
  'cc',
)('check does without a bubblewrap that never starts, and says so', async () => {
  const env = withBubblewrap('echo "bwrap: No permissions to create new namespace" >&2; exit 1');
  for (const game of ['guessing-game', 'string-games']) {
    const program = packageFile('fixtures', game, 'correct');
    const { stdout, stderr } = await run([...stepgrade, 'check', game, program, '-f', 'json'], env);
    expect([JSON.parse(stdout), stderr]).toMatchObject([
      { score: 100, sandbox: 'none' },
      expect.stringContaining('with no sandbox'),
    ]);
  }
});

test('a program that has been in a sandbox is not run without one when bubblewrap stops working', async () => {
  const folder = scratch();
  const env =
    withBubblewrap(`mkdir ${folder}/used 2>/dev/null || { echo "bwrap: Creating new namespace failed" >&2; exit 1; }
exec ${which('bwrap')} "$@"`);
  const cases = ['1', '2', '3'].map((count) => ({ args: [count], transcript: 'done\n' }));
  const assignment = assignmentWith({ language: 'python', main: 'main.py' }, cases);
  const source = `import os
if os.path.isdir("${folder}/used"): open("${folder}/outside", "w")
os.kill(os.getppid(), 9)`;
  const { exitCode } = await run([...stepgrade, 'check', assignment, scratch({ 'main.py': source })], env);
  expect([exitCode, readdirSync(folder)]).toEqual([3, ['used']]);
});

test('with no /proc, as on macOS, programs are graded, files are put back, and a hang is ended', async () => {
  const withoutProc = ['bwrap', '--dev-bind', '/', '/', '--tmpfs', '/proc', '--', ...stepgrade];
  const dialogue = { transcript: 'False <<a>>\nA\n', filesAfter: { 'deep/out': 'A' } };
  const programs = {
    'main.py': `import os
word = input(f"{os.path.exists('deep')} ").upper()
while word == "HANG": pass
os.mkdir("deep"); open("deep/out", "w").write(word); print(word)`,
    'main.js': `const fs = require('fs');
const word = require('readline-sync').question(fs.existsSync('deep') ? 'True ' : 'False ').toUpperCase();
while (word === 'HANG');
fs.mkdirSync('deep'); fs.writeFileSync('deep/out', word); console.log(word);`,
  };
  for (const [language, main] of [
    ['python', 'main.py'],
    ['javascript', 'main.js'],
  ]) {
    const cases = [dialogue, dialogue, { transcript: 'False <<hang>>\n' }, dialogue];
    const assignment = assignmentWith({ language, main }, cases, { limits: { cpuSeconds: 0.5 } });
    const { stdout } = await run([
      ...withoutProc,
      'check',
      assignment,
      scratch({ [main]: programs[main] }),
      '-j',
      '1',
      '-f',
      'json',
    ]);
    const result = JSON.parse(stdout);
    expect([result.sandbox, ...casesOf(result).map(({ cause }) => cause)], language).toEqual([
      'none',
      undefined,
      undefined,
      expect.stringMatching(/runs past the time limit|is stuck in a loop/),
      undefined,
    ]);
  }
  const unhooked = assignmentWith({ language: 'command', main: 'main.sh', run: 'sh main.sh' }, [{ transcript: 'a\n' }]);
  const refused = await run([...withoutProc, 'check', unhooked, scratch({ 'main.sh': 'echo a' })]);
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('Only on Linux')]);
});
