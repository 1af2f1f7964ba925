import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { cached } from './cache.js';

afterEach(() => vi.unstubAllEnvs());

test('an entry is reused while it is whole, and made again after any byte changes or it is cut short', async () => {
  const home = scratch();
  vi.stubEnv('XDG_CACHE_HOME', home);
  const value = { points: 10, data: Uint8Array.of(1, 2) };
  const make = vi.fn(async () => value);
  expect([await cached(['key'], make), await cached(['key'], make)]).toEqual([value, value]);
  expect(make).toHaveBeenCalledOnce();

  const file = join(home, 'stepgrade', readdirSync(join(home, 'stepgrade'))[0]);
  const whole = readFileSync(file);
  const damaged = [...whole].flatMap((byte, at) => [whole.with(at, byte ^ 1), whole.subarray(0, at)]);
  for (const data of damaged) {
    writeFileSync(file, data);
    expect(await cached(['key'], make)).toEqual(value);
  }
  expect(make).toHaveBeenCalledTimes(1 + damaged.length);
});
