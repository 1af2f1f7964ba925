import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { remembered } from '../../core/support/remembered.js';

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** False when the TypeScript source is run as it is, by tests. */
export const isBundled = import.meta.url.endsWith('.js');

/** The path of a file that ships with stepgrade, the same from source and from the bundle. */
export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}

export function version(): string {
  return JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;
}

/** The version and a hash of the built code. Equal ids grade alike. */
export function buildId(): string {
  return `${version()}+${readFileSync(packageFile('dist', 'build-id'), 'utf8')}`;
}

const textAt = remembered((path: string): string => readFileSync(path, 'utf8'));

/** A file from the `assets` folder of a part of the harness. */
export function asset(folder: string, name: string): string {
  return textAt(packageFile('harness', folder, 'assets', name));
}
