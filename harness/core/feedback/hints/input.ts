import { compare } from '../../compare/text.js';
import type { FailedRun, RecordingFacts } from '../../model/graded.js';
import { actor, answerIn, capital, type Hint, typedIn } from '../wording.js';

/** The line typed before the failing turn, and the prompt that asked for it. */
function lastAnswer({ finding, recording }: FailedRun): { typed: string; prompt: string } | undefined {
  const before = 'turn' in finding ? recording.turns[finding.turn - 1] : undefined;
  const prompt = before?.printed.split('\n').findLast((line) => line.trim());
  const typed = typedIn(before);
  return typed === undefined || !prompt ? undefined : { typed: answerIn(before), prompt };
}

const readsAt = ({ turns, ending }: RecordingFacts, turn: number): boolean =>
  turns[turn]?.input !== undefined || ending.kind === 'waiting';
const isOnly = (text: string, prompt: string): boolean => text.trim() === prompt.trim();

export const validInputRefused: Hint = (failed) => {
  const { finding, recording } = failed;
  const answer = lastAnswer(failed);
  if (finding.kind !== 'output' || !answer || !readsAt(recording, finding.turn)) return undefined;
  if (!isOnly(finding.actual, answer.prompt) || finding.expected.trim().startsWith(answer.prompt.trim().slice(0, -1)))
    return undefined;
  return {
    message: `${capital(actor(failed))} asks again after ${answer.typed}, which is a valid answer.`,
    cause: `${actor(failed)} refuses a valid answer`,
  };
};

export const invalidInputAccepted: Hint = (failed) => {
  const { finding, script, recording } = failed;
  const answer = lastAnswer(failed);
  if (!answer || (finding.kind !== 'output' && finding.kind !== 'ended-early')) return undefined;
  const { prints, type } = script.turns[finding.turn] ?? {};
  const mustAskAgain = prints && type !== undefined && compare(prints, answer.prompt, script.ignore) === undefined;
  const printed = recording.turns[finding.turn]?.printed ?? '';
  const asksAgain = readsAt(recording, finding.turn) && printed.trim().split('\n').length < 3;
  if (!mustAskAgain || asksAgain) return undefined;
  return {
    message: `${capital(actor(failed))} accepts ${answer.typed} as an answer, but it must ask again.`,
    cause: `${actor(failed)} accepts an invalid answer`,
  };
};
