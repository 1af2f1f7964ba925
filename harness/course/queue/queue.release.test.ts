import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect } from 'vitest';
import { generatedClass } from '../../../fixtures/class.js';
import { classFolder, gradesIn, start } from '../../testing/classes.js';
import { stepgrade } from '../../testing/cli.js';
import { freePort, hostedRedis, password } from '../../testing/hosted-redis.js';
import { scratch } from '../../testing/scratch.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('redis-server', 'bwrap', 'python3');
const grading = (input, out, url) => ['grade', 'guessing-game', input, '--out', out, ...(url ? ['--queue', url] : [])];

test('two workers give the bytes of a local run, though one is killed and the coordinator restarted', async () => {
  const [{ url }, input, local, out] = [await hostedRedis(), classFolder(generatedClass(12)), scratch(), scratch()];
  await stepgrade(grading(input, local));
  const workers = [1, 2].map(() => start(['worker', '--queue', url, '--jobs', '2'], undefined, { TMPDIR: scratch() }));
  await Promise.all(workers.map(({ says }) => says(/Waiting for jobs/)));
  const first = start(grading(input, out, url));
  await workers[0].says(/of 100/);
  workers[0].child.kill('SIGKILL');
  await first.says(/\[3\/12\]/);
  first.child.kill('SIGKILL');
  const said = (await first.child).all + (await workers[0].child).all;
  const second = await stepgrade(grading(input, out, url));
  expect(second.status).toBe(0);
  expect(readFileSync(join(out, 'grades.csv')).equals(readFileSync(join(local, 'grades.csv')))).toBe(true);
  expect(said + second.stdout + second.stderr).not.toContain(password);
});

test('a cluster serves from a node that lacks the keys, and one that is down is refused with the cause', async () => {
  const buses = [await freePort(), await freePort()];
  const nodes = await Promise.all(
    buses.map((bus) => hostedRedis('+cluster', '-info', '--cluster-enabled', 'yes', '--cluster-port', bus)),
  );
  const [{ url }, input, out] = [nodes[0], classFolder(generatedClass(1)), scratch()];
  expect(await stepgrade(grading(input, out, url))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cannot be reached: CLUSTERDOWN/),
  });
  const [first, second] = nodes.map((node) => new Redis(node.url, { enableReadyCheck: false }));
  await first.call('CLUSTER', 'ADDSLOTS', 0);
  await second.call('CLUSTER', 'ADDSLOTSRANGE', 1, 16383);
  await first.call('CLUSTER', 'MEET', '127.0.0.1', nodes[1].port, buses[1]);
  for (const client of [first, second]) client.disconnect();
  await Promise.all(nodes.map(({ says }) => says(/Cluster state changed: ok/)));
  await start(['worker', '--queue', url, '--jobs', '1']).says(/Waiting for jobs/);
  expect([(await stepgrade(grading(input, out, url))).status, gradesIn(out)[0].score]).toEqual([0, '100']);
});
