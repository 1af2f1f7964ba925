import type { Assignment } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import type { ClassFacts, Member } from '../folder/facts.js';
import { idsOf } from '../intake/layout.js';
import { type ClassWide, classWideIn } from './class-wide.js';
import { type Decision, inForce, lastOf, policyOf, type StudentDecision, studentOf } from './decision.js';
import type { LatePolicy } from './late.js';

/** The decisions in force, sorted once for a whole class. */
export class Rulings {
  readonly outline: Assignment;
  readonly zone: string;
  readonly policy: LatePolicy | undefined;
  readonly takesBest: boolean;
  readonly classWide: ClassWide[];
  private readonly byStudent: Map<string | undefined, Decision[]>;
  private readonly lateDays: Map<string, number>;

  constructor(
    { outline, zone, lateDays }: Pick<ClassFacts, 'outline' | 'zone' | 'lateDays'>,
    readonly decisions: Decision[],
  ) {
    [this.outline, this.zone] = [outline, zone];
    this.policy = policyOf(decisions);
    this.takesBest = lastOf(decisions, 'attempts')?.which === 'best';
    this.classWide = inForce(classWideIn(decisions));
    this.byStudent = groupBy(decisions, studentOf);
    this.lateDays = new Map(lateDays?.left);
  }

  /** The free late days that they have before this assignment. */
  lateDaysOf({ student }: Member): number {
    return this.lateDays.get(student.id) ?? 0;
  }

  /** What is decided for one member of a group comes after what is decided for the group. */
  about({ student }: Member): StudentDecision[] {
    return inForce([...this.naming(student.group ? [student.group] : []), ...this.naming(idsOf(student))]);
  }

  extensionsOf({ student }: Member): string[] {
    const lists = [student.group ? [student.group] : [], idsOf(student)].map((ids) => this.naming(ids));
    return lists.flatMap((decisions) => lastOf(decisions, 'extend')?.until ?? []);
  }

  naming(ids: string[]): StudentDecision[] {
    const own = ids.flatMap((id) => (this.byStudent.get(id) ?? []) as StudentDecision[]);
    return inForce(own.sort((a, b) => this.decisions.indexOf(a) - this.decisions.indexOf(b)));
  }
}

/** What a decision records of a student's files, so that a change under it shows. */
export const workOf = ({ attempts }: Member): string => attempts.at(-1)?.work.slice(0, 12) ?? 'none';
