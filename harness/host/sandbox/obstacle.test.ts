import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeObstacle } from './obstacle.js';

const plain = {
  platform: 'linux',
  missing: [],
  isRoot: false,
  inContainer: false,
  onGitHub: false,
  appArmorRestricts: false,
};
const loopback = 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted';
const refused = 'bwrap: No permissions to create new namespace';

test.each([
  ['', { platform: 'darwin', missing: ['bwrap'] }, /only on Linux/],
  ['', { missing: ['bwrap'] }, /apt-get install bubblewrap/],
  ['', { missing: ['prlimit'] }, /apt-get install util-linux/],
  ['bwrap: Unknown option --perms', { inContainer: true }, /0\.6 or later\.$/],
  [loopback, {}, /AppArmor.*apparmor_parser -r/s],
  [
    refused,
    { appArmorRestricts: true, onGitHub: true },
    /run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0$/,
  ],
  [refused, { inContainer: true }, /seccomp=unconfined.*systempaths=unconfined \.\.\.$/],
  [refused, { inContainer: true, isRoot: true }, /--cap-add SYS_ADMIN/],
  [refused, { offSwitch: 'kernel.unprivileged_userns_clone' }, /sysctl -w kernel.unprivileged_userns_clone=1$/],
  [refused, {}, /No permissions.*must be allowed/s],
])('"%s" with %o has its remedy', (said, facts, remedy) => {
  expect(describeObstacle(said, { ...plain, ...facts })).toMatch(remedy);
});

test('the profile that the remedy names is shipped', () => {
  const [, path] = /install -m 644 '?(.*?)'? \/etc/.exec(describeObstacle(loopback, plain));
  expect(readFileSync(path, 'utf8')).toMatch(/^profile \S+ \/usr\/bin\/bwrap .*\n {2}userns,$/m);
});
