/** Words what diagnosis found. */
import type { Cause } from '../../model/cause.js';
import type { Location } from '../../model/location.js';
import { likeliestLine, type Why } from '../../model/why.js';
import { lineName } from '../faults.js';
import type { Words } from '../wording.js';
import { crashes } from './crashes.js';
import { loops } from './loops.js';
import { nothing } from './nothing.js';
import { describePattern } from './patterns.js';
import { type CauseWords, Phrases, safely, type Wordings } from './phrases.js';
import { untraced } from './untraced.js';
import { values } from './values.js';

export type { CauseWords, Wordings };

const wordings: Wordings = { ...crashes, ...nothing, ...loops, ...values, ...untraced };

/** `at` is the line that the cause is about. */
export function describeCause(cause: Cause, words: Words, at?: Location): CauseWords {
  const word = wordings[cause.kind] as (cause: Cause, say: Phrases) => CauseWords;
  return safely(word(cause, new Phrases(words, at ? lineName(at) : 'this line')));
}

/** The cause, or else the condition that led to the line shown; and then what the failures have in common. */
export function describeWhy(why: Why, words: Words): Partial<CauseWords> {
  const { cause, pattern, test, lines } = why;
  const named = cause && describeCause(cause, words, lines.cause ?? lines.run);
  const shared = pattern && describePattern(pattern);
  const isRelevant = test && (likeliestLine(why)?.ground === 'run' || likeliestLine(why)?.at.line === test.at.line);
  const way = isRelevant ? safely({ message: `Here ${new Phrases(words, '').test(test)}.`, cause: '' }) : undefined;
  const line = likeliestLine(why);
  const mendable =
    line?.ground === 'edit'
      ? { message: `One small change on ${lineName(line.at)} would make all the cases shown pass.` }
      : undefined;
  const message = [named ?? way, shared, mendable].flatMap((part) => part?.message ?? []).join(' ');
  return { message: message || undefined, cause: (named ?? shared)?.cause };
}
