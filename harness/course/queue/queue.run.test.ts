import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { generatedClass } from '../../../fixtures/class.js';
import { classFolder, start } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('redis-server', 'bwrap', 'python3');
const password = 'hunter-two';
const grading = (input, out, url) => ['grade', 'guessing-game', input, '--out', out, ...(url ? ['--queue', url] : [])];

/** A Redis of the test's own, on a free port of loopback. */
async function ownRedis() {
  const probe = createServer();
  await new Promise((done) => probe.listen(0, '127.0.0.1', done));
  const { port } = probe.address();
  await new Promise((done) => probe.close(done));
  const { child, says } = start(
    ['--bind', '127.0.0.1', '--port', String(port), '--requirepass', password, '--save', '', '--dir', scratch()],
    'redis-server',
  );
  await says(/Ready to accept/);
  return { url: `redis://:${password}@127.0.0.1:${port}`, child };
}

test('two workers give the bytes of a local run, though one is killed and the coordinator restarted', async () => {
  const [{ url }, input, local, out] = [await ownRedis(), classFolder(generatedClass(24)), scratch(), scratch()];
  await stepgrade(grading(input, local));
  const workers = [1, 2].map(() => start(['worker', '--queue', url, '--jobs', '2'], undefined, { TMPDIR: scratch() }));
  await Promise.all(workers.map(({ says }) => says(/Waiting for jobs/)));
  const first = start(grading(input, out, url));
  await workers[0].says(/of 100/);
  workers[0].child.kill('SIGKILL');
  await first.says(/\[6\/24\]/);
  first.child.kill('SIGKILL');
  const said = (await first.child).all + (await workers[0].child).all;
  const second = await stepgrade(grading(input, out, url));
  expect(second.status).toBe(0);
  expect(readFileSync(join(out, 'grades.csv')).equals(readFileSync(join(local, 'grades.csv')))).toBe(true);
  expect(said + second.stdout + second.stderr).not.toContain(password);
});

test('a worker of another version refuses the job', async () => {
  const [{ url }, other] = [await ownRedis(), scratch()];
  for (const part of ['bin', 'dist', 'package.json']) cpSync(part, join(other, part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(other, 'node_modules'));
  writeFileSync(join(other, 'dist/build-id'), 'other');
  await start([join(other, 'bin/stepgrade.js'), 'worker', '--queue', url], process.execPath).says(/Waiting for jobs/);
  const { status, stderr } = await stepgrade(grading(classFolder(generatedClass(1)), scratch(), url));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/A worker refused a job: It runs stepgrade \S+\+other/)]);
});

test('no worker, a wrong password and no Redis are each said, without the password', async () => {
  const [{ url, child }, input] = [await ownRedis(), classFolder(generatedClass(1))];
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
