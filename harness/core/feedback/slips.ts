import { isWord } from '../judge/slips/tokens.js';
import type { Slip } from '../model/finding.js';
import type { FailedRun } from '../model/graded.js';
import { spaceForTab, whiteSpace } from './hints/spacing.js';
import { letterCase, lookAlikes, punctuation, ruleLength } from './hints/spelling.js';
import { asSentence, startOf } from './hints/texts.js';
import { type Explanation, quote, quotesApart } from './wording.js';
/** What is off in one line of fixed text. */
export function describeSlip(
  { expected, actual, edit, anchors, offset }: Slip,
  failed: FailedRun,
): Pick<Explanation, 'message' | 'cause'> {
  const { finding } = failed;
  if (finding.kind === 'extra-read')
    return {
      message: `The program waits for a key or for Enter when it should end${actual && `, with ${quote(actual)}`}. Remove that last read${actual && ' and its prompt'}.`,
      cause: 'waits for Enter before it ends',
    };
  const subject = finding.kind === 'stderr' ? 'Standard error' : 'The output';
  const whole = 'actual' in finding && typeof finding.actual === 'string' ? finding.actual : '';
  const isBlank = anchors.length > 1;
  // A line end or a blank line is placed by the text round it, which the line alone does not have.
  const [wanted, got] =
    isBlank || edit.join('').includes('\n')
      ? [whole.slice(0, offset) + edit[0] + whole.slice(offset + edit[1].length), whole]
      : [expected, actual];
  const texts = { expected: wanted, actual: got, subject, start: startOf(failed) };
  const rules = [lookAlikes, spaceForTab, whiteSpace, letterCase, ruleLength, punctuation];
  const found = rules.map((rule) => rule(texts)).find(Boolean) ?? {
    message: `is not worded exactly: ${quotesApart(actual, expected).join(' should be ')}`,
    cause: 'is not worded exactly',
  };
  const words = isBlank ? '' : (anchors[0] ?? []).filter(isWord).slice(0, 4).join(' ');
  const { message, cause } = asSentence(found, subject);
  return { message, cause: words ? `${cause}, in the line with "${words}"` : cause };
}
