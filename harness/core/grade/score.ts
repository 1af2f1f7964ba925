import type { Assignment, Case, Step } from '../model/assignment.js';
import type { Status, StepResult } from '../model/result.js';

const cents = (points: number): number => Math.round(points * 100);
const weightOf = (cases: Pick<Case, 'weight'>[]): number => cases.reduce((total, { weight }) => total + weight, 0);

export const sum = (points: number[]): number => points.reduce((total, part) => total + cents(part), 0) / 100;
export const fullScore = ({ steps }: Assignment): number => sum(steps.map(({ points }) => points));

/** A step that a person has yet to mark counts in neither score. */
export const unmarkedStep = ({
  id,
  title,
  points,
}: Pick<Step, 'id' | 'title' | 'points'>): StepResult & { cases: never[] } => ({
  ...{ id, title, score: 0, maxScore: 0 },
  cases: [],
  byHand: { points },
});

/** The steps in the order of the assignment's. */
export function inOrderOf<T extends { id: string }>({ steps }: Assignment, some: T[]): T[] {
  const placeOf = (step: T): number => steps.findIndex(({ id }) => id === step.id);
  return some.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** What some of a step's cases are worth, rounded down. */
export const shareOf = ({ points, cases }: Step, some: Pick<Case, 'weight'>[]): number =>
  Math.floor((cents(points) * weightOf(some)) / weightOf(cases) + 1e-6) / 100;

/** All that a score takes from a case. */
interface Scorable {
  status: Status;
  partial?: number;
  findings?: { slip?: { id: number } }[];
}

/** A step's cases that were graded, each with its result. */
export interface StepToScore<T extends Scorable> {
  step: Step;
  cases: { item: Case; result: T }[];
}

/**
 * The cases share a step's points by weight. Each distinct slip is charged once, in the first step with points that
 * shows it in a case which is otherwise right. A score is rounded down, so that a loss always shows.
 */
export function score<T extends Scorable>(steps: StepToScore<T>[]): (Omit<StepResult, 'cases'> & { cases: T[] })[] {
  const charged = new Set<number>();
  return steps.map(({ step, cases }) => {
    const counted = cases.filter(({ result }) => result.status !== 'skipped');
    const credits = new Map(
      counted.map((graded) => [
        graded,
        graded.result.partial ??
          Number(isEarned(graded.result) || (step.slipCost !== undefined && slipsOnly(graded.result).length > 0)),
      ]),
    );
    if (step.allOrNothing && [...credits].some(([{ item }, credit]) => credit < 1 && item.weight > 0))
      for (const graded of counted) credits.set(graded, 0);
    const worthOf = ({ item }: { item: Case }): number => (step.points * item.weight) / weightOf(step.cases);
    const slips =
      step.points > 0 && step.slipCost !== undefined ? counted.flatMap(({ result }) => slipsOnly(result)) : [];
    for (const id of new Set(slips.filter((other) => !charged.has(other)))) {
      charged.add(id);
      const showing = counted.filter(({ result }) => slipsOnly(result).includes(id));
      const left = showing.reduce((total, graded) => total + worthOf(graded) * (credits.get(graded) ?? 0), 0);
      const kept = left > 0 ? Math.max(0, 1 - (step.slipCost ?? 0) / left) : 0;
      for (const graded of showing) credits.set(graded, (credits.get(graded) ?? 0) * kept);
    }
    const maxScore = shareOf(
      step,
      counted.map(({ item }) => item),
    );
    const earned = shareOf(
      step,
      [...credits].map(([{ item }, credit]) => ({ weight: item.weight * credit })),
    );
    const isWhole = [...credits.values()].every((credit) => credit === 1);
    return {
      id: step.id,
      title: step.title,
      score: isWhole ? maxScore : Math.max(0, Math.min(earned, sum([maxScore, -0.01]))),
      maxScore,
      cases: cases.map((graded) =>
        credits.has(graded)
          ? { ...graded.result, credit: Math.floor((credits.get(graded) ?? 0) * 1e4 + 1e-6) / 1e4 }
          : graded.result,
      ),
    };
  });
}

const isEarned = ({ status }: Scorable): boolean => status === 'passed' || status === 'carried';

/** The slips of a case that has nothing graver. */
function slipsOnly({ findings = [] }: Scorable): number[] {
  return findings.every(({ slip }) => slip) ? findings.flatMap(({ slip }) => slip?.id ?? []) : [];
}
