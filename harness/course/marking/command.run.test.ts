import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { textOf } from '../../core/model/file.js';
import { bin, stepgrade } from '../../testing/cli.js';
import { MarkedTerm } from '../../testing/marking.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const mark = (folder, flags) => stepgrade(['mark', folder, ...flags.split(' ').filter(Boolean)]);

test('a script marks, adds to a mark, and changes an item', async () => {
  const term = await MarkedTerm.of();
  const first = await mark(term.out, 's1 --step style --as ta-1 --item names --at main.py:1 --comment Why?');
  expect([first.status, first.stdout]).toEqual([0, expect.stringMatching(/^Saved .* 7 of 10.*s1: no score → 17/s)]);
  await mark(term.out, 's1 --as ta-1 --add --item magic --no-sheets');
  expect(term.sheet('score')).toEqual(['17', '']);
  await mark(term.out, '--as ta-2 --item names --points -1.5');
  expect([term.sheet('score'), term.page('s1')]).toEqual([['16.5', ''], expect.stringMatching(/main\.py:1.*Why\?/s)]);
  expect((await mark(term.out, '')).stdout).toMatch(/^1 of 2 students marked.*mean +10 +6\.5\n/s);
  await mark(term.out, '--as ta-1 --item long --text Long --points -1 --no-sheets');
  expect((await mark(term.out, '--as ta-1 --item long --remove')).stdout).toMatch(/^Removed item long of step style/);
  expect(await mark(term.out, 's2 --item names')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--as NAME'),
  });
});

testWith('git')('git merges what markers did on their clones, the same marker too', async () => {
  const term = await MarkedTerm.of();
  const env = { GIT_CONFIG_GLOBAL: '/dev/null' };
  const git = (cwd, ...args) =>
    execa('git', ['-c', 'user.name=ta', '-c', 'user.email=ta@example.org', ...args], { cwd, env });
  const commit = (folder) => git(folder, 'add', '-A').then(() => git(folder, 'commit', '-m', 'Mark'));
  await git(term.out, 'init');
  await term.mark('s1');
  await commit(term.out);
  const clone = scratch();
  await git(clone, 'clone', term.out, '.');
  await term.mark('s1', { items: ['names'] });
  await term.publish();
  await mark(clone, 's2 --as ta-1 --item magic');
  for (const folder of [term.out, clone]) await commit(folder);
  await git(term.out, 'pull', '--no-rebase', '--no-edit', clone);
  expect([await term.publish(), term.sheet('score')]).toEqual([[], ['17', '18']]);
});

/** Kills its process halfway through the first write, or just before the call that is named. */
const killer = `const fs = require('node:fs');
const name = process.env.KILL_AT;
const real = fs[name];
fs[name] = (path, data, ...rest) => {
  if (!String(path).includes('.jsonl')) return real(path, data, ...rest);
  if (name === 'writeFileSync') real(path, data.slice(0, data.length / 2));
  process.kill(process.pid, 'SIGKILL');
};
require('node:module').syncBuiltinESMExports();`;

test('a kill at any point of a save loses no mark', async () => {
  const term = await MarkedTerm.of();
  await term.mark('s1', { items: ['names'] });
  const preload = join(scratch({ 'kill.cjs': killer }), 'kill.cjs');
  for (const [KILL_AT, score] of [
    ['writeFileSync', ''],
    ['renameSync', ''],
    ['rmSync', '20'],
  ]) {
    const run = await execa(process.execPath, ['-r', preload, bin, 'mark', term.out, 's2', '--as', 'ta-1'], {
      env: { KILL_AT },
      reject: false,
    });
    expect([run.signal, run.stdout, await term.publish(), term.sheet('score')]).toEqual([
      'SIGKILL',
      '',
      [],
      ['17', score],
    ]);
  }
});

test('feedback shows hidden cases only when it is told to, and says who is not due', async () => {
  const term = new MarkedTerm();
  const spec = join(term.lab, 'A.yaml');
  writeFileSync(spec, readFileSync(spec, 'utf8').replace('"name":"a"', '"name":"a","hidden":true,"hint":"SECRET"'));
  await term.grade({ 's1/main.py': '# b\nx' });
  await term.decide({ student: 's1', extend: '2999-01-01' });
  const handedBack = async (...flags) => {
    const { stdout } = await stepgrade(['feedback', term.out, ...flags]);
    const zip = unzipSync(readFileSync(join(term.out, 'feedback.zip')));
    expect(textOf(zip['s1/feedback.html'])).toBe(term.page('s1'));
    return stdout;
  };
  expect(await handedBack('--show-hidden')).toMatch(/Not marked yet.*\n {2}s1\nNot due yet.*\n {2}s1\n/);
  await term.mark('s1');
  await term.publish();
  expect([term.page('s1').includes('SECRET'), term.page('s1').includes('check.mjs')]).toEqual([true, false]);
  expect(await handedBack()).not.toContain('Not ');
  expect(term.page('s1')).not.toContain('SECRET');
});
