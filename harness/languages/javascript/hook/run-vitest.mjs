import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/**
 * Runs one file. No configuration is read, so that a student's cannot choose other files.
 * @param {string} modules the node_modules folder that holds vitest @param {string} file
 * @param {object} [options] vitest's @param {object} [vite] Vite's
 */
export async function runVitest(modules, file, options, vite) {
  const from = createRequire(join(resolve(modules), 'vitest', 'package.json'));
  const { startVitest } = await import(pathToFileURL(from.resolve('vitest/node')).href);
  const quiet = { config: false, globals: true, watch: false, cache: false, reporters: [{}], passWithNoTests: true };
  const all = { ...quiet, include: [file], pool: 'threads', maxWorkers: 1, ...options };
  return startVitest('test', [], all, { css: { postcss: {} }, ...vite });
}
