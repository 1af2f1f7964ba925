import type { Assignment } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import type { Member } from '../folder/facts.js';
import { idsOf } from '../intake/layout.js';
import { type ClassWide, classWideIn } from './class-wide.js';
import { type Decision, inForce, lastOf, policyOf, type StudentDecision, studentOf } from './decision.js';
import type { LatePolicy } from './late.js';

/** The decisions in force, sorted once for a whole class. */
export class Rulings {
  readonly policy: LatePolicy | undefined;
  readonly takesBest: boolean;
  readonly classWide: ClassWide[];
  private readonly byStudent: Map<string | undefined, Decision[]>;

  constructor(
    readonly outline: Assignment,
    readonly decisions: Decision[],
  ) {
    this.policy = policyOf(decisions);
    this.takesBest = lastOf(decisions, 'attempts')?.which === 'best';
    this.classWide = inForce(classWideIn(decisions));
    this.byStudent = groupBy(decisions, studentOf);
  }

  about({ student }: Member): StudentDecision[] {
    const own = idsOf(student).flatMap((id) => (this.byStudent.get(id) ?? []) as StudentDecision[]);
    return inForce(own.sort((a, b) => this.decisions.indexOf(a) - this.decisions.indexOf(b)));
  }
}

/** What a decision records of a student's files, so that a change under it shows. */
export const workOf = ({ attempts }: Member): string => attempts.at(-1)?.work.slice(0, 12) ?? 'none';
