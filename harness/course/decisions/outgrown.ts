import { fullScore } from '../../core/grade/score.js';
import type { Assignment } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import { type Decision, inForce, ofKind } from './decision.js';
import { describe } from './describe.js';

/** Scores that were set out of other points than the spec now has. They stand, but may no longer mean what they did. */
export function outgrown(decisions: Decision[], before: Assignment, now: Assignment): string[] {
  const pointsIn = (assignment: Assignment, step: string | undefined): number | undefined =>
    step ? assignment.steps.find(({ id }) => id === step)?.points : fullScore(assignment);
  const byStudent = groupBy(ofKind(decisions, 'score'), ({ student }) => student);
  return [...byStudent.values()].flatMap(inForce).flatMap((decision) => {
    const [was, is] = [before, now].map((assignment) => pointsIn(assignment, decision.step));
    // One that is above its maximum, or has no step, is listed by every command.
    const isOutgrown = was !== undefined && is !== undefined && was !== is && decision.points <= is;
    return isOutgrown
      ? [`${decision.student}: this was out of ${was}, and is now out of ${is}: ${describe(decision)}`]
      : [];
  });
}
