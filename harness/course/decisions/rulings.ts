import type { Assignment } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import type { Member } from '../folder/facts.js';
import { idsOf } from '../intake/layout.js';
import { isClassWide } from './class-wide.js';
import type { LatePolicy } from './late.js';
import type { Decision } from './schema.js';

/** The decisions, sorted once for a whole class. Of two that decide the same thing, the later holds. */
export class Rulings {
  readonly policy: LatePolicy | undefined;
  readonly takesBest: boolean;
  readonly classWide: Decision[];
  private readonly byStudent: Map<string | undefined, Decision[]>;

  constructor(
    readonly outline: Assignment,
    readonly decisions: Decision[],
  ) {
    const [due, grace, perDay, cap] = (['due', 'grace', 'perDay', 'cap'] as const).map((key) => lastOf(decisions, key));
    this.policy = due ? { due, grace, perDay, cap } : undefined;
    this.takesBest = decisions.findLast(({ attempts }) => attempts)?.attempts === 'best';
    this.classWide = decisions.filter(isClassWide);
    this.byStudent = groupBy(decisions, ({ student }) => student);
  }

  about({ student }: Member): Decision[] {
    return idsOf(student)
      .flatMap((id) => this.byStudent.get(id) ?? [])
      .sort((a, b) => this.decisions.indexOf(a) - this.decisions.indexOf(b));
  }
}

/** What a decision records of a student's files, so that a change under it shows. */
export const workOf = ({ attempts }: Member): string => attempts.at(-1)?.work.slice(0, 12) ?? 'none';

export const lastOf = (decisions: Decision[], key: keyof Decision): string | undefined =>
  decisions.findLast((decision) => decision[key])?.[key];
