import { languageOf } from '../../languages/index.js';
import type { ProgramSpec } from '../model/language.js';
import type { Suite } from '../model/suite.js';
import type { Place } from './place.js';
import type { RawStep } from './schema.js';

/** A step's `suite`, if it has one. `forms` are those of the program that it grades. */
export function buildSuite(raw: RawStep, forms: ProgramSpec[], place: Place): Suite | undefined {
  const { suite, support = [], only, hidden = false } = raw;
  if (suite === undefined) {
    place.refuse(raw, ['support', 'only', 'hidden'], 'It needs "suite".');
    if (raw.points === undefined) place.at('points').fail('This key is missing.');
    return undefined;
  }
  place.refuse(raw, ['cases', 'defaults', 'slipCost'], 'It cannot stand beside "suite".');
  const here = place.at('suite');
  const languages = forms.map(({ language }) => languageOf(language));
  const without = languages.find(({ suites }) => !suites);
  if (without) here.fail(`stepgrade runs no test files for a program in ${without.title}. Write "cases".`);
  if (new Set(languages.map(({ suites }) => suites)).size > 1)
    here.fail('Test files are in one language, but the program may be handed in in several.');
  return {
    files: [...new Set([suite].flat())],
    support: [support].flat(),
    only: only === undefined ? undefined : [only].flat(),
    hidden: hidden === true ? ['*'] : [hidden || []].flat(),
    hasPoints: raw.points !== undefined,
    where: here.describe(''),
  };
}
