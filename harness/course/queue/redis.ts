import type { Cluster, Redis } from 'ioredis';
import { codeOf, messageOf, UsageError } from '../../core/support/errors.js';

export const queueName = 'stepgrade';
/** The braces put all keys in one slot of a cluster, which BullMQ's scripts need. */
export const keyPrefix = '{stepgrade}';
/** Each worker renews this key. Asking Redis for its clients is denied on hosted services, and spans databases. */
export const presence = { key: `${keyPrefix}:worker-present`, renewMs: 1000, lastsMs: 5000 };
const connectMs = 3000;
/** The ready check asks for INFO, which a hosted Redis may not have. */
const clientOptions = { maxRetriesPerRequest: null, connectTimeout: connectMs, enableReadyCheck: false };

export interface Link {
  bullmq: typeof import('bullmq');
  redis: Redis | Cluster;
  /** What a queue and a worker are both given. */
  shared: { connection: Redis | Cluster; prefix: string; skipVersionCheck: boolean };
  /** The URL without its user and password. */
  place: string;
}

function placeOf(url: string): string {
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
  return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
}

/** Connects, or says why not within seconds. A connection that is lost later is tried again and again. */
export async function connect(url: string): Promise<Link> {
  const place = placeOf(url);
  const [bullmq, { Redis, Cluster }] = await Promise.all([import('bullmq'), import('ioredis')]).catch(
    (error: unknown) => {
      if (codeOf(error) !== 'ERR_MODULE_NOT_FOUND') throw error;
      throw new UsageError(
        'A queue needs two more packages. Install them where stepgrade is installed: npm install bullmq@6 ioredis',
      );
    },
  );
  const node = new Redis(url, { ...clientOptions, lazyConnect: true });
  await reach(node, place, () => node.ping());
  const [hasInfo, isCluster] = await Promise.all([isAnswered(node.info()), isAnswered(node.cluster('SLOTS'))]);
  // A cluster that is down refuses this, and one that does not say where its keys are sends it elsewhere.
  const isRouted = (error: unknown): boolean => isCluster && /^MOVED/.test(messageOf(error));
  await reach(node, place, () => node.exists(presence.key).catch((error) => isRouted(error) || Promise.reject(error)));
  let redis: Redis | Cluster = node;
  if (isCluster) {
    const { host, port, username, password, tls } = node.options;
    node.disconnect();
    const redisOptions = { ...clientOptions, username, password, tls };
    redis = new Cluster([{ host, port }], { redisOptions, lazyConnect: true, enableReadyCheck: false });
    await reach(redis, place, () => redis.exists(presence.key));
  }
  return { bullmq, redis, place, shared: { connection: redis, prefix: keyPrefix, skipVersionCheck: !hasInfo } };
}

const isAnswered = (request: Promise<unknown>): Promise<boolean> =>
  request.then(
    () => true,
    () => false,
  );

/** Makes one request, on which the use of `redis` depends. */
export async function reach(redis: Redis | Cluster, place: string, request: () => Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('no answer')), connectMs);
      redis.on('error', reject);
      (redis.status === 'wait' ? redis.connect().then(request) : request()).then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    const isPassword = /WRONGPASS|NOAUTH|AUTH/.test(messageOf(error));
    const reason = isPassword ? 'it does not accept the password' : (codeOf(error) ?? messageOf(error));
    const advice = /^MOVED/.test(reason)
      ? 'It is a cluster, so let this user run CLUSTER SLOTS.'
      : 'Check the URL, and that redis-server is running.';
    throw new UsageError(`Redis at ${place} cannot be reached: ${reason.replace(/\.$/, '')}. ${advice}`);
  } finally {
    clearTimeout(timer);
  }
}
