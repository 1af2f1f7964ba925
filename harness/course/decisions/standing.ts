/** Where a student stands: the facts, with the decisions applied. Every sheet and page shows this. */
import { fullScore, sum } from '../../core/grade/score.js';
import { hasError } from '../../core/report/redact.js';
import { plural } from '../../core/support/text.js';
import {
  type ClassFacts,
  type GradedAttempt,
  type Member,
  type NoResult,
  type StoredResult,
  unkeptWork,
  withinGroup,
} from '../folder/facts.js';
import { idsOf } from '../intake/layout.js';
import { isDisputed } from '../marking/items.js';
import { agreedMark, Marks } from '../marking/marks.js';
import type { MarkedStep } from '../marking/shapes.js';
import { applyClassWide, type CaseName } from './class-wide.js';
import { type Decision, type DecisionOf, lastOf, ofKind, type StudentDecision } from './decision.js';
import { describe, describeApplied, describeDaysLeft, describeEach, describeLateness } from './describe.js';
import { penaltyFor } from './late.js';
import { type Lateness, latenessOf } from './lateness.js';
import { Rulings, workOf } from './rulings.js';

export interface Standing {
  member: Member;
  /** The one that counts. */
  attempt: GradedAttempt | undefined;
  /** Its result after the decisions on mistakes and steps. The late penalty and the rest are in `score` alone. */
  result: StoredResult | NoResult | undefined;
  /** The steps that are marked by hand, which `result` lacks. There are none for work that has no result. */
  marks: MarkedStep[];
  status: 'graded' | 'unmarked' | 'ungradable' | 'missing' | 'error' | 'excused';
  score: number | null;
  maxScore: number;
  isLate: boolean;
  lateness: Lateness;
  latePenalty: number;
  /** The course's free late days that this work takes. */
  freeDays: number;
  fault: NoResult['fault'];
  /** What the student is told of the decisions. */
  told: string[];
  /** What the instructor should look at. */
  flags: string[];
  /** The score rests on a mark or a decision that one of the flags puts in doubt. */
  isProvisional?: boolean;
  /** For the id of each class-wide decision that touches the result, the cases in which its mistake still costs. */
  applied: Record<string, CaseName[]>;
}

/** A member of a group stands with the group, until a decision names them or their late days set them apart. */
export function* standingsOf(
  members: Iterable<Member>,
  facts: Pick<ClassFacts, 'outline' | 'zone' | 'lateDays'>,
  decisions: Decision[],
  marks = new Marks(facts.outline),
): Generator<Standing> {
  const rulings = new Rulings(facts, decisions);
  for (const member of members) {
    const shared = standingOf(member, rulings, marks);
    yield shared;
    for (const student of member.members ?? []) {
      const own = standingOf(withinGroup(member, student), rulings, marks);
      if (rulings.naming(idsOf(student)).length > 0 || own.freeDays !== shared.freeDays) yield own;
    }
  }
}

/** The score of each of these steps, whether its cases or a person gave it. */
export const stepScoresOf = ({ result, marks, fault }: Standing, ids: string[]): (number | null)[] =>
  ids.map(
    (id) => (fault ? undefined : [...(result?.steps ?? []), ...marks].find((step) => step.id === id)?.score) ?? null,
  );

/** What the cases and the marks give, before any decision. */
export function computedScoreOf({ attempt, marks }: Standing): number | null | undefined {
  const scores = [
    attempt?.result.score,
    ...marks.map((step) => (step.items.some(isDisputed) ? null : agreedMark(step)?.score) ?? null),
  ];
  return scores.every((score) => typeof score === 'number') ? sum(scores) : attempt && null;
}

/** By which attempts are compared. Marks are the same for each, and must not change which one is there to be marked. */
function rankOf({ result, marks, lateness, freeDays, maxScore }: Standing, rulings: Rulings): number {
  if (typeof result?.score !== 'number') return -1;
  const cost = costOf(lateness.days - freeDays, maxScore, rulings);
  return Math.max(0, sum([result.score, ...marks.map(({ points }) => points), -cost]));
}

const costOf = (days: number, maxScore: number, { policy }: Rulings): number =>
  policy ? penaltyFor(policy, days, maxScore) : 0;

function standingOf(member: Member, rulings: Rulings, marks: Marks): Standing {
  const own = rulings.about(member);
  const options = member.attempts.map((attempt) => ofAttempt(member, attempt, rulings, marks));
  const rivals = options.filter(({ attempt }) => !attempt?.isReplaced);
  // An attempt that a fault left without a score might have been the best.
  const best =
    rivals.find(({ fault }) => fault) ??
    rivals.toSorted((a, b) => rankOf(a, rulings) - rankOf(b, rulings) || b.freeDays - a.freeDays).at(-1);
  const number = lastOf(own, 'attempt')?.number;
  const chosen = number ? options[number - 1] : undefined;
  const standing =
    chosen ?? (rulings.takesBest ? best : options.at(-1)) ?? ofAttempt(member, undefined, rulings, marks);
  const { told, flags } = standing;
  if (options.length > 1) told.unshift(`Attempt ${options.indexOf(standing) + 1} of ${options.length} counts.`);
  if (!isGradable(standing) && best && isGradable(best) && !chosen)
    flags.push(
      `the latest attempt has no score, and attempt ${options.indexOf(best) + 1} ${best.score === null ? 'can be marked' : `has ${best.score}`}`,
    );
  if (number && !chosen) flags.push(`there is no attempt ${number} to choose`);

  const whole = ofKind(own, 'score', 'change').filter(({ step }) => !step);
  const score = adjusted(standing.score, whole);
  if (lastOf(whole, 'score')) Object.assign(standing, { status: 'graded', latePenalty: 0, freeDays: 0 });
  if (score === null && !isGradable(standing) && lastOf(own, 'change')) flags.push('there is no score to change');
  if (score !== null && score > standing.maxScore) flags.push(`${score} is above the maximum`);
  for (const { text } of describeEach(own.filter((decision) => isStale(decision, member))))
    flags.push(`the files have changed since you decided: ${text}`);
  const excuse = lastOf(own, 'excuse');
  if (excuse?.isExcused) {
    for (const decision of ofKind(own.slice(own.indexOf(excuse)), 'score', 'change'))
      flags.push(`the student is excused, so this has no effect: ${describe(decision)}`);
    return {
      ...standing,
      status: 'excused',
      score: null,
      freeDays: 0,
      told: textsOf(ofKind(own, 'excuse', 'comment')),
    };
  }
  const { attempt, lateness, latePenalty, freeDays } = standing;
  // Work that a site calls on time is listed once for the class, and is no reason to look at each student.
  if (rulings.policy && attempt && !lateness.time && attempt.late !== false)
    flags.push(
      `the work has no time, so it is taken as ${lateness.days ? 'one day late' : 'on time'}; give one with ${member.student.kind === 'moodle' ? '"grade --gradebook WORKSHEET"' : '"grade --time"'} or "adjust --handed-in"`,
    );
  // Until the work is marked, this is what its lateness will cost.
  const cost =
    standing.status === 'unmarked' ? costOf(lateness.days - freeDays, standing.maxScore, rulings) : latePenalty;
  if (cost > 0 || freeDays > 0) told.push(describeLateness(lateness.time, lateness.days, cost, freeDays));
  // The members of a group each have their own number left.
  if (freeDays > 0 && !member.members) told.push(describeDaysLeft(rulings.lateDaysOf(member) - freeDays));
  // An excuse that has ended is nothing to tell of, nor is an extension that the class's due time has passed.
  const isSpent = (decision: Decision): boolean =>
    decision === excuse || (decision.kind === 'extend' && decision.until !== lateness.due);
  told.push(...textsOf(own.filter((decision) => !isSpent(decision))));
  const isProvisional =
    ofKind(own, 'score', 'change').some((decision) => isStale(decision, member)) ||
    (!lastOf(whole, 'score') && standing.marks.some((step) => marks.isProvisional(step)));
  return { ...standing, score, isProvisional };
}

/** It has a score, or will have once it is marked. */
export const isGradable = ({ status }: Pick<Standing, 'status'>): boolean =>
  status === 'graded' || status === 'unmarked';

const textsOf = (decisions: Decision[]): string[] => describeEach(decisions).map(({ text }) => text);

/** An extension is given before the work comes, and a 1.0.0 folder cannot tell. */
function isStale(decision: StudentDecision, member: Member): boolean {
  const { kind, work } = decision;
  const isAboutWork = decision.kind === 'excuse' ? decision.isExcused : kind !== 'extend' && kind !== 'handedIn';
  return isAboutWork && work !== undefined && work !== unkeptWork && work !== workOf(member);
}

/** A score that is set replaces all before it, and changes after it add up. */
function adjusted(start: number | null, decisions: DecisionOf<'score' | 'change'>[]): number | null {
  let total = start;
  for (const { kind, points } of decisions) {
    if (kind === 'score') total = points;
    else if (total !== null) total = Math.max(0, sum([total, points]));
  }
  return total;
}

function ofAttempt(member: Member, attempt: GradedAttempt | undefined, rulings: Rulings, all: Marks): Standing {
  const { outline, classWide } = rulings;
  const stored = attempt?.result;
  const byHand = attempt && stored?.score !== null ? all.stepsOf(member, attempt) : [];
  const withHandPoints = (points: number): number => sum([points, ...byHand.map((step) => step.points)]);
  const maxScore = withHandPoints(stored?.maxScore ?? fullScore(outline));
  const lateness = latenessOf(member, attempt, rulings);
  const { days } = lateness;
  const flags: string[] = [];
  const ofSteps = ofKind(rulings.about(member), 'score', 'change').filter(({ step }) => step);
  for (const { step } of ofSteps.filter(
    (decision) => ![...(stored?.steps ?? []), ...byHand].some(({ id }) => id === decision.step),
  ))
    flags.push(`your decision on step ${step} has no graded step to apply to`);
  const base = {
    member,
    attempt,
    result: stored,
    maxScore,
    isLate: days > 0,
    lateness,
    latePenalty: 0,
    freeDays: 0,
    flags,
  };
  const unscored = { ...base, score: null, marks: [], told: [], applied: {}, fault: undefined };
  if (!stored) return { ...unscored, status: 'missing' };
  if (stored.score === null) return { ...unscored, status: stored.fault ? 'error' : 'ungradable', fault: stored.fault };

  const { result: forgiven, outcomes } = applyClassWide(stored, outline, classWide);
  if (hasError(forgiven)) return { ...unscored, status: 'error', fault: 'stepgrade' };
  const decided = (id: string, given: number | null, most: number): number | null => {
    const decisions = ofSteps.filter((decision) => decision.step === id);
    // The step may have had more points when its score was set.
    const fitted = decisions.map((decision) => {
      if (decision.kind === 'change' || decision.points <= most) return decision;
      flags.push(`step ${id} has only ${plural(most, 'point')}, so that is what this gives: ${describe(decision)}`);
      return { ...decision, points: most };
    });
    const score = adjusted(given, fitted);
    if (score !== null && score > most) flags.push(`${score} is above the maximum of step ${id}`);
    return score;
  };
  const steps = forgiven.steps.map((step) => ({ ...step, score: decided(step.id, step.score, step.maxScore) ?? 0 }));
  const marks = byHand.map((step) => ({ ...step, score: decided(step.id, step.score, step.points) }));
  flags.push(...marks.flatMap((step) => all.flagsOn(step)));
  // A result that nothing changes stays the same object, and so is worded only once.
  const result =
    ofSteps.length > 0
      ? ({ ...forgiven, steps, score: sum(steps.map(({ score }) => score)) } as StoredResult)
      : forgiven;
  const freeDays = costOf(days, maxScore, rulings) > 0 ? Math.min(days, rulings.lateDaysOf(member)) : 0;
  const graded = {
    ...unscored,
    result,
    marks,
    maxScore: withHandPoints(result.maxScore),
    freeDays,
    told: [...new Set([...outcomes].map(([decision, outcome]) => describeApplied(decision, outcome)))],
    applied: Object.fromEntries([...outcomes].map(([{ id }, { stillCosts }]) => [id, stillCosts])),
  };
  if (marks.some(({ score }) => score === null)) return { ...graded, status: 'unmarked' };
  const earned = sum([result.score, ...marks.map(({ score }) => score ?? 0)]);
  const latePenalty = Math.min(earned, costOf(days - freeDays, maxScore, rulings));
  return { ...graded, status: 'graded', score: sum([earned, -latePenalty]), latePenalty };
}
