/** Where a student stands: the facts, with the decisions applied. Every sheet and page shows this. */
import { fullScore, sum } from '../../core/grade/score.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { Result } from '../../core/model/result.js';
import { hasError } from '../../core/report/redact.js';
import { type GradedAttempt, type Member, type NoResult, unkeptWork } from '../folder/facts.js';
import type { Row } from '../row.js';
import { applyClassWide } from './class-wide.js';
import { type Decision, type DecisionOf, lastOf, ofKind, type StudentDecision } from './decision.js';
import { describe, describeApplied, describeEach } from './describe.js';
import { penaltyFor } from './late.js';
import { lateNote, latenessOf } from './lateness.js';
import { Rulings, workOf } from './rulings.js';

export interface Standing {
  member: Member;
  /** The one that counts. */
  attempt: GradedAttempt | undefined;
  /** Its result after the decisions on mistakes and steps. The late penalty and the rest are in `score` alone. */
  result: Result | NoResult | undefined;
  status: Row['status'];
  score: number | null;
  maxScore: number;
  isLate: boolean;
  latePenalty: number;
  fault: NoResult['fault'];
  /** What the student is told of the decisions. */
  told: string[];
  /** What the instructor should look at. */
  flags: string[];
  /** The ids of the class-wide decisions that changed a case. */
  applied: string[];
  /** Cases that still fail only because a forgiven mistake cut their run short. */
  cutShort: number;
}

export function* standingsOf(
  members: Iterable<Member>,
  outline: Assignment,
  decisions: Decision[],
): Generator<Standing> {
  const rulings = new Rulings(outline, decisions);
  for (const member of members) yield standingOf(member, rulings);
}

function standingOf(member: Member, rulings: Rulings): Standing {
  const own = rulings.about(member);
  const options = member.attempts.map((attempt) => ofAttempt(member, attempt, rulings));
  // An attempt that a fault left without a score might have been the best.
  const best =
    options.find(({ fault }) => fault) ?? options.toSorted((a, b) => (a.score ?? -1) - (b.score ?? -1)).at(-1);
  const number = lastOf(own, 'attempt')?.number;
  const chosen = number ? options[number - 1] : undefined;
  const standing = chosen ?? (rulings.takesBest ? best : options.at(-1)) ?? ofAttempt(member, undefined, rulings);
  const { told, flags } = standing;
  if (options.length > 1) told.unshift(`Attempt ${options.indexOf(standing) + 1} of ${options.length} counts.`);
  if (standing.score === null && typeof best?.score === 'number' && !chosen)
    flags.push(`the latest attempt has no score, and attempt ${options.indexOf(best) + 1} has ${best.score}`);
  if (number && !chosen) flags.push(`there is no attempt ${number} to choose`);

  const whole = ofKind(own, 'score', 'change').filter(({ step }) => !step);
  const score = adjusted(standing.score, whole);
  if (lastOf(whole, 'score')) Object.assign(standing, { status: 'graded', latePenalty: 0 });
  if (score === null && lastOf(own, 'change')) flags.push('there is no score to change');
  if (score !== null && score > standing.maxScore) flags.push(`${score} is above the maximum`);
  for (const { text } of describeEach(own.filter((decision) => isStale(decision, member))))
    flags.push(`the files have changed since you decided: ${text}`);
  const excuse = lastOf(own, 'excuse');
  if (excuse?.isExcused) {
    for (const decision of ofKind(own.slice(own.indexOf(excuse)), 'score', 'change'))
      flags.push(`the student is excused, so this has no effect: ${describe(decision)}`);
    return { ...standing, status: 'excused', score: null, told: textsOf(ofKind(own, 'excuse', 'comment')) };
  }
  // An excuse that has ended is nothing to tell of.
  const held = own.filter((decision) => decision !== excuse);
  told.push(...lateNote(member, standing.attempt, standing.latePenalty, rulings), ...textsOf(held));
  return { ...standing, score };
}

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

function ofAttempt(member: Member, attempt: GradedAttempt | undefined, rulings: Rulings): Standing {
  const { outline, classWide } = rulings;
  const stored = attempt?.result;
  const maxScore = stored?.maxScore ?? fullScore(outline);
  const { days, flags } = attempt ? latenessOf(member, attempt, rulings) : { days: 0, flags: [] };
  const ofSteps = ofKind(rulings.about(member), 'score', 'change').filter(({ step }) => step);
  for (const { step } of ofSteps.filter((decision) => !stored?.steps.some(({ id }) => id === decision.step)))
    flags.push(`your decision on step ${step} has no graded step to apply to`);
  const base = { member, attempt, result: stored, maxScore, isLate: days > 0, latePenalty: 0, flags, cutShort: 0 };
  const unscored = { ...base, score: null, told: [], applied: [], fault: undefined };
  if (!stored) return { ...unscored, status: 'missing' };
  if (stored.score === null) return { ...unscored, status: stored.fault ? 'error' : 'ungradable', fault: stored.fault };

  const { result: forgiven, applied, cutShort } = applyClassWide(stored, outline, classWide);
  if (hasError(forgiven)) return { ...unscored, status: 'error', fault: 'stepgrade' };
  const steps = forgiven.steps.map((step) => {
    const decisions = ofSteps.filter((decision) => decision.step === step.id);
    return { ...step, score: adjusted(step.score, decisions) ?? 0 };
  });
  const result = { ...forgiven, steps, score: sum(steps.map(({ score }) => score)) };
  const latePenalty = rulings.policy ? Math.min(result.score, penaltyFor(rulings.policy, days, maxScore)) : 0;
  const told = [...new Set([...applied].map(([decision, seen]) => describeApplied(decision, seen)))];
  const score = sum([result.score, -latePenalty]);
  return {
    ...unscored,
    status: 'graded',
    result,
    score,
    maxScore: result.maxScore,
    latePenalty,
    told,
    applied: [...applied.keys()].map(({ id }) => id),
    cutShort,
  };
}
