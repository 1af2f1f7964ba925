import type { Pattern } from '../../model/cause.js';
import type { CauseWords } from './phrases.js';

const only = {
  'only-empty': 'an empty input',
  'only-zero': 'an input of 0',
  'only-ties': 'an input with two equal values',
  'only-negative': 'an input with a negative number',
};

export function describePattern(pattern: Pattern): CauseWords {
  if (pattern.kind !== 'off-by-one')
    return {
      message: `Of the cases shown, it fails only on ${only[pattern.kind]}.`,
      cause: `fails only on ${only[pattern.kind]}`,
    };
  const way = pattern.by > 0 ? 'high' : 'low';
  return {
    message: `In each of the ${pattern.cases} runs that fail, the result is 1 too ${way}.`,
    cause: `is always 1 too ${way}`,
  };
}
