import { type AddressInfo, createServer } from 'node:net';
import { type Running, start } from './classes.js';
import { scratch } from './scratch.js';

export const password = 'hunter-two';

/** A Redis of the test's own, on a free port of loopback. Like a hosted one, it denies CLIENT LIST. */
export async function hostedRedis(): Promise<{ url: string; child: Running['child'] }> {
  const probe = createServer();
  await new Promise<void>((done) => probe.listen(0, '127.0.0.1', done));
  const { port } = probe.address() as AddressInfo;
  await new Promise((done) => probe.close(done));
  const user = ['--user', 'default', 'on', `>${password}`, '~*', '&*', '+@all', '-@dangerous', '+info'];
  const { child, says } = start(
    ['--bind', '127.0.0.1', '--port', String(port), ...user, '--save', '', '--dir', scratch()],
    'redis-server',
  );
  await says(/Ready to accept/);
  return { url: `redis://:${password}@127.0.0.1:${port}`, child };
}
