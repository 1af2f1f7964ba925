import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { generatedClass } from '../../../fixtures/class.js';
import { classFolder, start } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { hostedRedis, password } from '../../testing/hosted-redis.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('redis-server', 'bwrap', 'python3');
const grading = (input, out, url) => ['grade', 'guessing-game', input, '--out', out, ...(url ? ['--queue', url] : [])];

test('two workers give the bytes of a local run, though one is killed and the coordinator restarted', async () => {
  const [{ url }, input, local, out] = [await hostedRedis(), classFolder(generatedClass(24)), scratch(), scratch()];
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
