import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { keep, kept } from './cache.js';
import { importModule } from './import-module.js';
import { buildId, packageFile } from './package.js';

/**
 * Loads a script of dist/, from the code that V8 compiled for it in an earlier run. Node 20 does that for no module.
 * `keep` keeps what has been compiled by then, unless some was kept before.
 */
export function loadCompiled<T>(name: string): { exports: T; keep(): void } {
  const filename = packageFile('dist', name);
  const key = [name, buildId(), process.version, process.arch, String(cachedDataVersionTag())];
  const cachedData = kept<Buffer>(key);
  // The build writes only ASCII.
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  return {
    exports: script.runInThisContext()({}, createRequire(filename), import.meta.url, importModule),
    keep() {
      if (!cachedData || script.cachedDataRejected) keep(key, script.createCachedData());
    },
  };
}
