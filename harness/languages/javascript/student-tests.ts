/** How a student's own tests are run. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FileEntry } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import type { Source } from './source/project.js';
import { manifestOf } from './source/resolve.js';

/** What vitest itself takes, before any test runs. */
export const vitestShare = { startupMs: 5000, ownMiB: 384, reservedMiB: 2048 };

/** Whether the tests are vitest's: they import it, or they import no tool and package.json names it. */
export function usesVitest({ imports }: Source, files: FileEntry[]): boolean {
  const has = (name: string): boolean => imports.some(({ specifier }) => specifier === name);
  const { dependencies, devDependencies } = manifestOf(files.find(({ path }) => path === 'package.json'));
  const isListed = [dependencies, devDependencies].some((names) => 'vitest' in Object(names));
  return has('vitest') || (!has('node:test') && (isListed || hasVitest(files)));
}

const hasVitest = (files: FileEntry[]): boolean =>
  files.some(({ path, provided }) => provided && path === 'node_modules/vitest/package.json');

/** The node_modules that holds the machine's vitest: the one beside stepgrade, or above the current folder. */
function installedVitest(): string {
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    try {
      return dirname(dirname(createRequire(from).resolve('vitest/package.json')));
    } catch {
      // It may be in the next place.
    }
  }
  throw new UsageError(
    'These tests need vitest, which was not found. Install it beside stepgrade (npm install vitest), or in the provided folder.',
  );
}

/** Node's arguments, and the folders that they need to read. */
export function vitestRun(hook: string, files: FileEntry[]): { args: string[]; mounts: string[] } {
  const mounts = hasVitest(files) ? [] : [installedVitest()];
  return { args: [join(hook, 'vitest.mjs'), mounts[0] ?? 'node_modules'], mounts };
}

export function nodeTestArgs(hook: string, entry: string): string[] {
  const reporter = join(hook, 'reporter.cjs');
  // Node imports the reporter, and would take the letter of a drive for the scheme of a URL.
  const imported = process.platform === 'win32' ? pathToFileURL(reporter).href : reporter;
  return ['--require', reporter, '--test-reporter', imported, `./${entry}`];
}
