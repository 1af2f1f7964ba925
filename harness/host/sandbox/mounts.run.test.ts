import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { createJob } from '../../core/model/job.js';
import { scratch } from '../../testing/scratch.js';
import { shellProgram, typing } from '../../testing/shell-program.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('bwrap');
const output = async (program) => (await program.run(createJob(), typing())).turns[0].printed;

test('a tool in a home folder works through every kind of link, and the rest of the home is out of sight', async () => {
  const home = scratch({
    'tools/v1/bin/real': '#!/bin/sh\ncat "$TOOL_HOME/data"',
    'tools/v1/data': 'data\n',
    diary: '',
  });
  vi.stubEnv('HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  chmodSync(join(home, 'tools/v1/bin/real'), 0o755);
  mkdirSync(join(home, 'bin'));
  symlinkSync('v1', join(home, 'tools/current'));
  symlinkSync('real', join(home, 'tools/v1/bin/cc'));
  symlinkSync(join(home, 'tools/current/bin/cc'), join(home, 'bin/cc'));
  const mounts = ['bin/cc', 'tools/current/bin/cc', 'bin', 'tools/current', 'absent', ''].map((path) =>
    join(home, path),
  );
  const env = { TOOL_HOME: join(home, 'tools/current') };
  const program = shellProgram(`${home}/bin/cc; ls ${home}; unlink ${home}`, { runtime: { mounts, env } });
  for (let round = 0; round < 2; round++) expect(await output(program)).toBe('data\nbin\ntools\n');
});

test('secrets inside a mounted folder cannot be read, to any depth', async () => {
  const paths = ['open', 'key', 'specs/a', 'specs/tool/open', 'specs/tool/grades/a'];
  const root = scratch(Object.fromEntries(paths.map((path) => [`all/${path}`, `${path}\n`])));
  const within = (...names) => names.map((name) => join(root, 'all', name));
  const script = `cd ${root}/all; cat ${paths.join(' ')}`;
  const runtime = { mounts: within('', 'specs/tool') };
  expect(await output(shellProgram(script, { runtime }))).toBe(`${paths.join('\n')}\n`);
  const secrets = within('key', 'specs', 'specs/tool/grades');
  expect(await output(shellProgram(script, { runtime, secrets }))).toBe('open\nspecs/tool/open\n');
});
