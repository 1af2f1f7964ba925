import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { start } from './classes.js';
import { scratch } from './scratch.js';

/** Starts a Redis for the running test alone, on a free port of loopback, and gives its URL. */
export async function ownRedis(): Promise<string> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', scratch()];
  await start(args, 'redis-server').says(/Ready to accept/);
  return `redis://127.0.0.1:${port}`;
}
