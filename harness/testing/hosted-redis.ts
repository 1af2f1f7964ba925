import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { type Running, start } from './classes.js';
import { scratch } from './scratch.js';

export const password = 'hunter-two';

export async function freePort(): Promise<string> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return String(port);
}

/** A Redis of the test's own, on a free port of loopback. Like a hosted one, it denies CLIENT LIST. */
export async function hostedRedis(...settings: string[]): Promise<Running & { url: string; port: string }> {
  const port = await freePort();
  const user = ['--user', 'default', 'on', `>${password}`, '~*', '&*', '+@all', '-@dangerous', '+info'];
  const running = start(
    ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', scratch(), ...user, ...settings],
    'redis-server',
  );
  await running.says(/Ready to accept/);
  return { ...running, port, url: `redis://:${password}@127.0.0.1:${port}` };
}
