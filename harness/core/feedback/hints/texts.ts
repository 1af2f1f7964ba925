import type { FailedRun } from '../../model/finding.js';
import { actor, type Explanation, type Hint } from '../wording.js';

/** Two texts that should be equal, and how to begin a sentence on the second. */
export interface Texts {
  expected: string;
  actual: string;
  subject: string;
}

function textsOf(failed: FailedRun): Texts | undefined {
  const { finding } = failed;
  if (finding.kind === 'output') return { ...finding, subject: 'The output' };
  if (finding.kind === 'file' && finding.expected) return { ...finding, subject: finding.name };
  if (finding.kind !== 'returned' || typeof finding.expected !== 'string' || typeof finding.actual !== 'string')
    return undefined;
  return { expected: finding.expected, actual: finding.actual, subject: `The string that ${actor(failed)} returns` };
}

/** Makes a hint of a rule on two texts, which gives the rest of the sentence and the cause. */
export function textHint(rule: (expected: string, actual: string) => Explanation | undefined): Hint {
  return (failed) => {
    const texts = textsOf(failed);
    const found = texts && rule(texts.expected, texts.actual);
    const owner = failed.finding.kind === 'output' ? 'the output' : texts?.subject.replace('The', 'the');
    return (
      found && {
        ...found,
        message: `${texts.subject} ${found.message}`.replace(/(?<![.!?]")$/, '.'),
        cause: `${owner} ${found.cause}`,
      }
    );
  };
}
