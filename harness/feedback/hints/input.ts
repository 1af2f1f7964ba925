import type { Verdict } from '../../judge/failure.js';
import { compare } from '../../judge/text.js';
import { actor, capital, type Hint, quote } from '../wording.js';

/** The line typed before the failing turn, and the prompt that asked for it. */
function lastAnswer({ failure, recording }: Verdict): { typed: string; prompt: string } | undefined {
  const before = 'turn' in failure ? recording.turns[failure.turn - 1] : undefined;
  const prompt = before?.printed.split('\n').findLast((line) => line.trim());
  return before?.typed === undefined || !prompt
    ? undefined
    : { typed: before.typed === '' ? 'an empty line' : quote(before.typed), prompt };
}

const isOnly = (text: string, prompt: string): boolean => text.trim() === prompt.trim();

export const validInputRefused: Hint = (verdict) => {
  const { failure, recording } = verdict;
  const answer = lastAnswer(verdict);
  if (failure.kind !== 'output' || !answer || recording.ending.kind !== 'waiting') return undefined;
  if (!isOnly(failure.actual, answer.prompt) || failure.expected.trim().startsWith(answer.prompt.trim().slice(0, -1)))
    return undefined;
  return {
    message: `${capital(actor(verdict))} asks again after ${answer.typed}, which is a valid answer.`,
    cause: 'a valid answer is refused',
  };
};

export const invalidInputAccepted: Hint = (verdict) => {
  const { failure, run, recording } = verdict;
  const answer = lastAnswer(verdict);
  if (!answer || (failure.kind !== 'output' && failure.kind !== 'ended-early')) return undefined;
  const { prints, type } = run.turns[failure.turn] ?? {};
  const mustAskAgain = prints && type !== undefined && compare(prints, answer.prompt, run.ignore) === undefined;
  const printed = recording.turns[failure.turn]?.printed ?? '';
  const asksAgain = recording.ending.kind === 'waiting' && printed.trim().split('\n').length < 3;
  if (!mustAskAgain || asksAgain) return undefined;
  return {
    message: `${capital(actor(verdict))} accepts ${answer.typed} as an answer, but it must ask again.`,
    cause: 'an invalid answer is accepted',
  };
};
