/** Which framework runs a file of tests, a student's or the course's, and where it is installed. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FileEntry } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import type { Source } from './source/project.js';
import { manifestOf } from './source/resolve.js';

/** What vitest or Jest itself takes, before any test runs. */
export const frameworkShare = { startupMs: 5000, ownMiB: 384, reservedMiB: 2048 };

const imported: Record<string, string> = { vitest: 'vitest', 'node:test': 'node:test', '@jest/globals': 'jest' };

const isProvided = (name: string, files: FileEntry[]): boolean =>
  files.some(({ path, provided }) => provided && path === `node_modules/${name}/package.json`);

/** The one that the tests import, or else vitest if package.json names it or the course provides it. */
export function frameworkOf(tests: Source[], files: FileEntry[]): string | undefined {
  const has = (name: string): boolean =>
    tests.some(({ imports }) => imports.some(({ specifier }) => specifier === name));
  const { dependencies, devDependencies } = manifestOf(files.find(({ path }) => path === 'package.json'));
  const isListed = [dependencies, devDependencies].some((names) => 'vitest' in Object(names));
  const named = Object.entries(imported).find(([name]) => has(name))?.[1];
  return named ?? (isListed || isProvided('vitest', files) ? 'vitest' : undefined);
}

/** The node_modules that holds a framework: the course's, the one beside stepgrade, or one above the current folder. */
export function modulesOf(name: string, files: FileEntry[]): { folder: string; mounts: string[] } {
  if (isProvided(name, files)) return { folder: 'node_modules', mounts: [] };
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    try {
      const folder = dirname(dirname(createRequire(from).resolve(`${name}/package.json`)));
      return { folder, mounts: [folder] };
    } catch {
      // It may be in the next place.
    }
  }
  throw new UsageError(
    `These tests need ${name}, which was not found. Install it beside stepgrade (npm install ${name}), or in the provided folder.`,
  );
}

/** Node imports the reporter, and would take the letter of a drive for the scheme of a URL. */
export const reporterFlags = (reporter: string): string[] => [
  '--test-reporter',
  process.platform === 'win32' ? pathToFileURL(reporter).href : reporter,
];
