import { groupBy } from '../../core/support/lists.js';
import { listOf, plural } from '../../core/support/text.js';
import type { CaseName, Outcome } from './class-wide.js';
import { type Decision, type Made, studentOf } from './decision.js';
import type { LatePolicy } from './late.js';

const mostNames = 5;

export const shownTime = (time: string): string =>
  time
    .replace('T', ' ')
    .replace(/(:\d\d):\d\d(\.\d+)?/, '$1')
    .replace(/Z$/, ' UTC');

export function describeLateness(time: string | undefined, days: number, penalty: number, freeDays = 0): string {
  const when = time ? `at ${shownTime(time)}, ` : '';
  const costs = [
    ...(freeDays > 0 ? [`takes ${plural(freeDays, 'free late day')}`] : []),
    `costs ${penalty > 0 ? plural(penalty, 'point') : 'no points'}`,
  ];
  return `Handed in ${when}${plural(days, 'day')} late, which ${listOf(costs)}.`;
}

export const describeDaysLeft = (days: number): string =>
  `That leaves ${days > 0 ? plural(days, 'free late day') : 'no free late days'} for later assignments.`;

function describeTerms({ due, grace, perDay, cap }: LatePolicy): string {
  const terms = [
    `Due ${shownTime(due)}`,
    grace === 'none' ? 'no grace period' : grace && `${grace} of grace`,
    perDay === 'none' ? 'no penalty' : perDay && `${perDay} off for each day late`,
    cap === 'none' ? 'no cap' : cap && `at most ${cap}`,
  ];
  return `${terms.filter(Boolean).join(', ')}.`;
}

const scoreOf = (step: string | undefined): string => (step ? `The score of step ${step}` : 'The score');

function sentenceFor(decision: Decision): string {
  switch (decision.kind) {
    case 'score':
      return `${scoreOf(decision.step)} is set to ${decision.points}.`;
    case 'change': {
      const { step, points } = decision;
      return `${scoreOf(step)} is ${points < 0 ? 'lowered' : 'raised'} by ${plural(Math.abs(points), 'point')}.`;
    }
    case 'comment':
      return decision.text;
    case 'excuse':
      return decision.isExcused ? 'Excused from this assignment.' : 'No longer excused.';
    case 'extend':
      return `The due time is extended to ${shownTime(decision.until)}.`;
    case 'handedIn':
      return `The work counts as handed in at ${shownTime(decision.time)}.`;
    case 'attempt':
      return `Attempt ${decision.number} is chosen.`;
    case 'late':
      return describeTerms(decision.terms);
    case 'attempts':
      return `Each student's ${decision.which} attempt counts.`;
    case 'accept':
      return decision.wording ? `The wording "${decision.wording}" is accepted.` : 'A wording is accepted.';
    case 'waive':
      return `This mistake is waived${decision.step ? ` in step ${decision.step}` : ''}: ${decision.words}.`;
    case 'drop':
      return `The case "${decision.name}" of step ${decision.step} is dropped for everyone.`;
  }
}

/** Decisions that were made together, in words that suit the student and the instructor alike. */
export function describe(...together: Decision[]): string {
  const why = together[0]?.why;
  return [...together.map(sentenceFor), ...(why ? [`Reason: ${why}`] : [])].join(' ');
}

export interface Described extends Pick<Made, 'id' | 'at'> {
  student?: string | undefined;
  text: string;
}

/** One for each entry of adjustments.yaml. */
export const describeEach = (decisions: Decision[]): Described[] =>
  [...groupBy(decisions, ({ id }) => id)].map(([id, together]) => {
    const first = together[0] as Decision;
    return { id, at: first.at, student: studentOf(first), text: describe(...together) };
  });

/** A class-wide decision, for a student whom it touches. It tells nothing but what they can see in their own cases. */
export function describeApplied(decision: Decision, { shown, stillCosts }: Outcome): string {
  if (decision.kind === 'drop') return describe(decision);
  const seen = decision.kind === 'accept' ? { ...decision, wording: shown?.finding.slip?.actual.trim() } : decision;
  const told = shown ? describe(seen) : 'A mistake in a hidden case is waived.';
  return stillCosts.length > 0 ? `${ended(told)} ${describeStillCosting(stillCosts)}` : told;
}

export const ended = (text: string): string => text.replace(/(?<![.?!])$/, '.');

/** For the instructor: who still loses points by a mistake that is waived, if anyone does. */
export function describeLosses(losses: { student: string; cases: CaseName[] }[]): string | undefined {
  const losing = [...new Set(losses.filter(({ cases }) => cases.length > 0).map(({ student }) => student))];
  if (losing.length === 0) return undefined;
  const who = losing.length > mostNames ? plural(losing.length, 'student') : listOf(losing);
  return `It still costs ${who}. ${describeStillCosting(losses.flatMap(({ cases }) => cases))}`;
}

function describeStillCosting(cases: CaseName[]): string {
  const names = [...new Set(cases.map(({ step, name }) => `"${name}" of step ${step}`))];
  const more = names.length > mostNames ? [plural(names.length - mostNames, 'more case')] : [];
  const list = listOf([...names.slice(0, mostNames), ...more]);
  return `Points are still lost in ${list}: a case passes only if it was checked to its end, and all that is wrong in it is waived.`;
}
