import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../testing/scratch.js';
import { readFolder } from './disk.js';

function withLinks(links) {
  const folder = scratch({ 'lib/a': '', 'lib.h': '' });
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path));
  return folder;
}

test("links in an instructor's folder are followed", () => {
  const paths = readFolder(withLinks({ lib64: 'lib', b: 'lib/a' })).map(({ path }) => path);
  expect(paths).toEqual(['b', 'lib.h', 'lib/a', 'lib64/a']);
});

test.each([
  [{ gone: 'absent' }, /gone leads nowhere/],
  [{ self: 'self' }, /self leads nowhere/],
  [{ 'lib/up': '..', 'lib/up2': '..' }, /up leads back to a folder/],
])('a link that cannot be followed is named: %j', (links, message) => {
  expect(() => readFolder(withLinks(links))).toThrow(message);
});
