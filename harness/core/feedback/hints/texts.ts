import type { FailedRun } from '../../model/graded.js';
import { actor, answerIn, type Explanation, type Hint } from '../wording.js';
/** Two texts that should be equal. */
export interface Texts {
  expected: string;
  actual: string;
  /** How to begin a sentence on the actual text. */
  subject: string;
  /** Where the actual text begins, such as "at the start". */
  start: string;
}

/** Gives the rest of the sentence, and of the cause. */
export type TextRule = (texts: Texts) => Explanation | undefined;

export function startOf({ finding, recording }: FailedRun): string {
  const before = 'turn' in finding ? recording.turns[finding.turn - 1] : undefined;
  return before?.input ? `after ${answerIn(before)} is typed` : 'at the start';
}

function textsOf(failed: FailedRun): Omit<Texts, 'start'> | undefined {
  const { finding } = failed;
  if (finding.kind === 'output') return { ...finding, subject: 'The output' };
  if (finding.kind === 'not-shown' && finding.mended)
    return { expected: finding.mended, actual: finding.actual, subject: 'The output' };
  if (finding.kind === 'stderr' && finding.actual) return { ...finding, subject: 'Standard error' };
  if (finding.kind === 'file' && finding.exists && finding.expected)
    return { ...finding, subject: `The file ${finding.name}` };
  if (finding.kind !== 'returned' || typeof finding.expected !== 'string' || typeof finding.actual !== 'string')
    return undefined;
  return { expected: finding.expected, actual: finding.actual, subject: `The string that ${actor(failed)} returns` };
}

export function asSentence(found: Explanation, subject: string): Explanation {
  return {
    ...found,
    message: `${subject} ${found.message}`.replace(/(?<![.!?]")$/, '.'),
    cause: `${subject.charAt(0).toLowerCase()}${subject.slice(1)} ${found.cause}`,
  };
}

export const textHints = (rules: Record<string, TextRule>): Record<string, Hint> =>
  Object.fromEntries(Object.entries(rules).map(([name, rule]) => [name, textHint(rule)]));

function textHint(rule: TextRule): Hint {
  return (failed) => {
    const texts = textsOf(failed);
    const found = texts && rule({ ...texts, start: startOf(failed) });
    return found && asSentence(found, texts.subject);
  };
}
