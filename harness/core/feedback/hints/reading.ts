/** Hints on a program that waits for input where it must not. */

import { compare } from '../../compare/text.js';
import type { FailedRun } from '../../model/graded.js';
import { actor, type Hint, meaning, moment, quote } from '../wording.js';

/** The text is wrong at a read which the case has no line for. */
function atExtraRead({ finding, script, recording }: FailedRun): boolean {
  const isLast = 'turn' in finding && finding.turn === recording.turns.length - 1;
  return (
    isLast &&
    recording.ending.kind === 'waiting' &&
    script.ending !== 'waits' &&
    script.turns['specTurn' in finding ? finding.specTurn : -1]?.type === undefined
  );
}

export const asksAgain: Hint = (failed) => {
  const { finding, script } = failed;
  if (
    finding.kind !== 'output' ||
    script.ending === 'any' ||
    !atExtraRead(failed) ||
    !finding.actual.startsWith(finding.expected)
  )
    return undefined;
  const prompt = finding.actual.trim().split('\n').at(-1) ?? '';
  return {
    message: `${moment(failed, finding.turn)}, ${actor(failed)} asks for another line, with ${quote(prompt)}, but it must ${script.call ? 'return' : 'end'} here.`,
    cause: 'asks for more input than it should',
    at: failed.recording.readAt,
  };
};

export const stillWaiting: Hint = (failed) => {
  const { finding, recording } = failed;
  if ((finding.kind !== 'output' && finding.kind !== 'not-shown') || !atExtraRead(failed)) return undefined;
  if (finding.kind === 'output' ? !finding.expected.startsWith(finding.actual) : finding.actual.trim() !== '')
    return undefined;
  const due =
    finding.kind === 'output'
      ? quote(finding.expected.slice(finding.actual.length).trim().split('\n')[0] ?? '')
      : meaning(finding.matcher);
  return {
    message: `${moment(failed, finding.turn)}, ${actor(failed)} is still waiting for input, but it has all that it needs, and must show ${due}.`,
    cause: 'is still waiting for input',
    at: recording.readAt,
  };
};

export const spinsAtEnd: Hint = ({ finding, script, recording }) => {
  if (finding.why?.cause?.kind === 'condition-unchanged') return undefined;
  const hasEnded = recording.turns.some(({ input }) => input && 'end' in input);
  if (finding.kind !== 'limit' || !['cpu', 'output', 'memory'].includes(finding.limit) || !hasEnded) return undefined;
  if (finding.stuck?.unchanged.length) return undefined;
  // Only a dialogue says that the program must meet the end. Other input may be counted, and never read to its end.
  if (script.stdin)
    return {
      message:
        'The program tried to read more input than it was given, and went on and on. Look for a loop whose condition never changes, such as one that forgets to count, or that does not stop at the end of input.',
      cause: 'reads on past the end of input',
    };
  return {
    message:
      'The input has ended, but the program goes on and on. Look for a loop that does not stop when a read finds the end of input.',
    cause: 'does not stop at the end of input',
  };
};

export const lastReadFindsNothing: Hint = ({ finding, script, recording }, _words, endOfInput) => {
  const prints = script.stdin && script.turns[0]?.prints;
  if (finding.kind !== 'crash' || !endOfInput?.test(`${finding.error}: ${finding.message}`)) return undefined;
  const printed = recording.turns.map((turn) => turn.printed).join('');
  const isComplete = (text: string): boolean => !!prints?.length && !compare(prints, text, script.ignore, true);
  if (!isComplete(printed)) return undefined;
  const before = printed.slice(0, printed.lastIndexOf('\n') + 1);
  const prompt = isComplete(before) ? printed.slice(before.length).trim() : '';
  // Without a prompt of its own, it may be the read of a loop that takes every line.
  const advice =
    prompt && !before.includes(prompt)
      ? `Remove that read and its prompt, ${quote(prompt)}.`
      : 'Remove that read, or if it is in a loop, stop the loop at the end of the input.';
  return {
    message: `The program prints all that it must, but then its last read finds no input, and it crashes with ${finding.error}. ${advice}`,
    cause: 'reads once more after the end of input',
  };
};
