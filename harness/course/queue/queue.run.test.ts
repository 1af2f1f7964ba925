import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Redis } from 'ioredis';
import { expect } from 'vitest';
import { generatedClass } from '../../../fixtures/class.js';
import { classFolder, gradesIn, start } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { hostedRedis, password } from '../../testing/hosted-redis.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('redis-server', 'bwrap', 'python3');
const grading = (input, out, url) => ['grade', 'guessing-game', input, '--out', out, ...(url ? ['--queue', url] : [])];

test('a worker gets provided files, named files, several programs and recordings, from a Redis with no INFO', async () => {
  const step = (id, program, item) =>
    JSON.stringify({ format: 1, step: id, title: id, points: 5, program, cases: [{ name: 'one', ...item }] });
  const programs = ['a', 'b'].map((name) => ({ name, language: 'python', main: `${name}.py` }));
  const lab = scratch({
    'assignment.yaml': JSON.stringify({ format: 1, title: 'Lab', provided: 'given', programs }),
    'given/helper.py': 'word = "given"',
    'data/in.txt': 'named',
    'a.yaml': step('A', 'a', { transcript: 'given\n' }),
    'b.yaml': step('B', 'b', { files: { 'in.txt': { path: 'data/in.txt' } }, transcript: 'named\n' }),
  });
  const input = scratch({ 's/a.py': 'import helper; print(helper.word)', 's/b.py': 'print(open("in.txt").read())' });
  const [{ url }, out] = [await hostedRedis('+keys', '--rename-command', 'INFO', ''), scratch()];
  await start(['worker', '--queue', url, '--jobs', '1']).says(/Waiting for jobs/);
  const grade = async () => [
    (await stepgrade(['grade', lab, input, '--out', out, '--queue', url])).stdout,
    gradesIn(out)[0].score,
  ];
  expect(await grade()).toEqual([expect.stringContaining('Programs ran 2 times.'), '10']);
  writeFileSync(join(lab, 'data/in.txt'), 'changed');
  // A case that fails is run once more, for its trace.
  expect(await grade()).toEqual([expect.stringContaining('Programs ran 2 times. 1 run came from recordings.'), '5']);
  writeFileSync(join(lab, 'given/helper.py'), 'word = "changed"');
  expect(await grade()).toEqual([expect.stringMatching(/Programs ran \d+ times\.\n/), '0']);

  const redis = new Redis(url, { enableReadyCheck: false });
  const keys = await redis.keys('*');
  const events = await redis.xrange('{stepgrade}:stepgrade:events', '-', '+');
  redis.disconnect();
  expect(keys.filter((key) => key.includes('job-'))).toEqual([]);
  expect(String(events)).toContain('completed');
  expect(String(events)).not.toMatch(/score|named/);
});

test('a worker of another version refuses the job', async () => {
  const [{ url }, other] = [await hostedRedis(), scratch()];
  for (const part of ['bin', 'dist', 'package.json']) cpSync(part, join(other, part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(other, 'node_modules'));
  writeFileSync(join(other, 'dist/build-id'), 'other');
  await start([join(other, 'bin/stepgrade.js'), 'worker', '--queue', url], process.execPath).says(/Waiting for jobs/);
  const { status, stderr } = await stepgrade(grading(classFolder(generatedClass(1)), scratch(), url));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/A worker refused a job: It runs stepgrade \S+\+other/)]);
});

test('no worker, a wrong password and no Redis are each said, without the password', async () => {
  const [{ url, child }, input] = [await hostedRedis(), classFolder(generatedClass(1))];
  const says = async (args, message) => {
    const { status, stderr } = await stepgrade(args);
    expect([status, stderr, stderr.includes(password)]).toEqual([2, expect.stringMatching(message), false]);
  };
  await says(grading(input, scratch(), url), /No worker is connected/);
  await says(grading(input, scratch(), url.replace(password, `${password}x`)), /does not accept the password/);
  await says(['worker', '--queue', url.replace('redis:', 'http:')], /needs a URL such as/);
  child.kill();
  await child;
  await says(['worker', '--queue', url], /cannot be reached: ECONNREFUSED/);
});
