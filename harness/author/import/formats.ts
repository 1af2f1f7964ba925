import { UsageError } from '../../core/support/errors.js';
import { check50 } from './check50.js';
import { classroom } from './classroom.js';
import { doctests } from './doctests.js';
import type { Draft, Format, Origin } from './draft.js';
import { exercism } from './exercism.js';
import { gradescope } from './gradescope.js';
import { kattis } from './kattis.js';
import { pairs } from './pairs.js';
import { testFolder } from './test-folder.js';
import { tmc } from './tmc.js';

/** The first that fits is taken, so those that a file of their own tells come first. */
const formats: Format[] = [gradescope, exercism, tmc, kattis, check50, classroom, testFolder, pairs, doctests];

export const withFormats = (message: string): UsageError =>
  new UsageError(
    [`${message}\n\nstepgrade imports:`, ...formats.map(({ title, sign }) => `  ${title} (${sign})`)].join('\n'),
  );

export async function readTests(origin: Origin): Promise<{ format: Format; draft: Draft }> {
  for (const format of formats) if (await format.fits(origin)) return { format, draft: await format.read(origin) };
  throw withFormats(`No tests of a known format were found in ${origin.name}.`);
}
