import { start } from './classes.js';
import { freePort } from './hosted-redis.js';
import { scratch } from './scratch.js';

/** Starts a Redis for the running test alone, on a free port of loopback, and gives its URL. */
export async function ownRedis(): Promise<string> {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', scratch()];
  await start(args, 'redis-server').says(/Ready to accept/);
  return `redis://127.0.0.1:${port}`;
}
