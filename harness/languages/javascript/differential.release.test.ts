import { expect, test } from 'vitest';
import { packageFile } from '../../host/system/package.js';
import { runBothWays } from '../../testing/plain-run.js';
import { javascriptPrograms, storedPrograms } from './testing/differential.js';

const tsc = `${process.execPath} ${packageFile('node_modules', 'typescript', 'bin', 'tsc')}`;
const typescriptPrograms = storedPrograms('typescript', (main) => ({
  build: `${tsc} --noCheck --module nodenext --target es2022 --lib es5 ${main}`,
  run: `${process.execPath} ${main.replace(/ts$/, 'js')}`,
}));

test.each([...javascriptPrograms, ...typescriptPrograms])('as in a plain run: %s', async (_, program) => {
  const { plain, graded } = await runBothWays({ ...program, traced: true });
  expect(plain.printed).not.toBe('');
  expect(graded).toEqual(plain);
});
