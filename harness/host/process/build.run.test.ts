import { execa } from 'execa';
import { expect, test } from 'vitest';
import { shell } from './build.js';

test('on Windows a command line needs no /bin/sh, and keeps its quotes, arguments and status', async () => {
  const [file = '', ...words] = shell('node -e "console.log(process.argv[1]); process.exit(3)"', 'win32');
  expect(file).toBe(process.execPath);
  expect(await execa(file, [...words, 'a b'], { reject: false })).toMatchObject({ stdout: 'a b', exitCode: 3 });
});
