/** A folder of test files, for any framework that a `suite` runs. */
import type { Format } from './draft.js';
import { inOneLanguage, ownFiles, stepsOf, suiteDraft } from './reading/suites.js';
import { testFilesIn } from './reading/test-files.js';

export const testFolder: Format = {
  title: 'a folder of tests',
  sign: 'for pytest, unittest, JUnit, node:test, vitest or Jest',
  fits: async ({ files }) => (await testFilesIn(files)).length > 0,
  async read(origin) {
    const found = await testFilesIn(origin.files);
    const tests = inOneLanguage(
      found.filter(({ path }) => !found.some((other) => path.endsWith(`/${other.path}`))),
      origin,
    );
    const own = await ownFiles(origin, tests);
    return suiteDraft(origin, { tests, steps: await stepsOf(tests), own, isHandedOut: false });
  },
};
