import type { FindingResult } from '../../core/model/result.js';
import { plural } from '../../core/support/text.js';
import type { Decision } from './schema.js';

export const shownTime = (time: string): string =>
  time
    .replace('T', ' ')
    .replace(/(:\d\d):\d\d(\.\d+)?/, '$1')
    .replace(/Z$/, ' UTC');

export function describeLateness(time: string | undefined, days: number, penalty: number): string {
  const when = time ? `at ${shownTime(time)}, ` : '';
  return `Handed in ${when}${plural(days, 'day')} late, which costs ${plural(penalty, 'point')}.`;
}

const withReason = (sentences: string[], { why }: Decision): string =>
  [...sentences, ...(why ? [`Reason: ${why}`] : [])].join(' ');

/** A decision in words that suit the student and the instructor alike. */
export function describe(decision: Decision): string {
  const { step, score, change, comment, excuse, extend, handedIn, attempt, due, grace, perDay, cap } = decision;
  const { attempts, accept, wording, waive, drop } = decision;
  const subject = step ? `The score of step ${step}` : 'The score';
  const terms = [grace && `${grace} of grace`, perDay && `${perDay} off for each day late`, cap && `at most ${cap}`];
  const sentences = [
    score && `${subject} is set to ${Number(score)}.`,
    change &&
      `${subject} is ${Number(change) < 0 ? 'lowered' : 'raised'} by ${plural(Math.abs(Number(change)), 'point')}.`,
    excuse && (excuse === 'true' ? 'Excused from this assignment.' : 'No longer excused.'),
    extend && `The due time is extended to ${shownTime(extend)}.`,
    handedIn && `The work counts as handed in at ${shownTime(handedIn)}.`,
    attempt && `Attempt ${attempt} is chosen.`,
    due && `${[`Due ${shownTime(due)}`, ...terms.filter(Boolean)].join(', ')}.`,
    attempts && `Each student's ${attempts} attempt counts.`,
    accept && (wording ? `The wording "${wording}" is accepted.` : 'A wording is accepted.'),
    waive && `This mistake costs nothing${step ? ` in step ${step}` : ''}: ${waive}.`,
    drop && `The case "${drop}" of step ${step} is dropped for everyone.`,
    comment,
  ];
  return withReason(
    sentences.filter((sentence) => sentence !== undefined),
    decision,
  );
}

/** A class-wide decision, for a student whom it touches. It tells nothing but what they can see in their own cases. */
export function describeApplied(decision: Decision, seen: FindingResult | undefined): string {
  if (decision.drop) return describe(decision);
  return seen
    ? describe({ ...decision, wording: seen.slip?.actual.trim() })
    : 'A mistake in a hidden case costs nothing.';
}
