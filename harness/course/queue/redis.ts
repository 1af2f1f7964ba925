import type { Redis } from 'ioredis';
import { codeOf, messageOf, UsageError } from '../../core/support/errors.js';

export const queueName = 'stepgrade';
/** Each worker renews this key. Asking Redis for its clients is denied on hosted services, and spans databases. */
export const presence = { key: 'stepgrade:worker-present', renewMs: 1000, lastsMs: 5000 };
const connectMs = 3000;

export interface Link {
  bullmq: typeof import('bullmq');
  redis: Redis;
  /** The URL without its user and password. */
  place: string;
}

/** Connects, or says why not within seconds. A connection that is lost later is tried again and again. */
export async function connect(url: string): Promise<Link> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // A password with a slash in it would be taken for the host and the path.
  if (
    !parsed ||
    !/^rediss?:$/.test(parsed.protocol) ||
    !parsed.hostname ||
    !/^\/?\d*$/.test(parsed.pathname) ||
    /[?#].*@/.test(url)
  ) {
    throw new UsageError(
      '--queue needs a URL such as redis://localhost:6379. Write symbols in a password with % codes.',
    );
  }
  const place = `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch((error: unknown) => {
    if (codeOf(error) !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new UsageError(
      'A queue needs two more packages. Install them where stepgrade is installed: npm install bullmq@6 ioredis',
    );
  });
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, connectTimeout: connectMs });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('no answer')), connectMs);
      redis
        .on('error', reject)
        .connect()
        .then(() => redis.ping())
        .then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    const reason = /WRONGPASS|NOAUTH|AUTH/.test(messageOf(error))
      ? 'it does not accept the password'
      : (codeOf(error) ?? 'no answer');
    throw new UsageError(
      `Redis at ${place} cannot be reached: ${reason}. Check the URL, and that redis-server is running.`,
    );
  } finally {
    clearTimeout(timer);
  }
  return { bullmq, redis, place };
}
