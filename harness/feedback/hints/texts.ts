import type { Verdict } from '../../judge/failure.js';
import { actor, type Finding, type Hint } from '../wording.js';

/** Two texts that should be equal, and how to begin a sentence on the second. */
export interface Texts {
  expected: string;
  actual: string;
  subject: string;
}

function textsOf(verdict: Verdict): Texts | undefined {
  const { failure } = verdict;
  if (failure.kind === 'output') return { ...failure, subject: 'The output' };
  if (failure.kind === 'file' && failure.expected) return { ...failure, subject: failure.name };
  if (failure.kind !== 'returned' || typeof failure.expected !== 'string' || typeof failure.actual !== 'string')
    return undefined;
  return { expected: failure.expected, actual: failure.actual, subject: `The string that ${actor(verdict)} returns` };
}

/** Makes a hint of a rule on two texts, which gives the rest of the sentence and the cause. */
export function textHint(rule: (expected: string, actual: string) => Finding | undefined): Hint {
  return (verdict) => {
    const texts = textsOf(verdict);
    const found = texts && rule(texts.expected, texts.actual);
    const owner = verdict.failure.kind === 'output' ? 'the output' : texts?.subject.replace('The', 'the');
    return (
      found && {
        ...found,
        message: `${texts.subject} ${found.message}`.replace(/(?<![.!?]")$/, '.'),
        cause: `${owner} ${found.cause}`,
      }
    );
  };
}
