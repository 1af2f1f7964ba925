import type { FindingResult } from '../../core/model/result.js';
import { digest } from '../../host/system/cache.js';
import { findingsIn } from './class-wide.js';
import type { Decision } from './schema.js';
import type { Standing } from './standing.js';

/** One mistake, with all who made it. */
export interface Mistake {
  id: string;
  aspect: FindingResult['aspect'];
  cause: string;
  /** For a wording: one student's line, and what it should be. */
  wording?: { expected: string; actual: string } | undefined;
  /** The decision that settles it for everyone. */
  settle: Decision;
  steps: string[];
  students: string[];
}

export const mistakeIdOf = ({ slip, cause }: FindingResult): string =>
  digest(slip ? `wording ${slip.key}` : cause).slice(0, 8);

/** What the class got wrong in steps with points, before any decision, the commonest first. */
export function mistakesOf(standings: Standing[]): Mistake[] {
  const found = new Map<string, Mistake>();
  for (const { member, attempt } of standings) {
    for (const step of attempt?.result.steps.filter(({ maxScore }) => maxScore > 0) ?? []) {
      for (const finding of step.cases.flatMap(findingsIn)) {
        const id = mistakeIdOf(finding);
        const mistake = found.get(id) ?? mistakeFrom(id, finding);
        found.set(id, mistake);
        if (!mistake.steps.includes(step.id)) mistake.steps.push(step.id);
        if (mistake.students.at(-1) !== member.student.id) mistake.students.push(member.student.id);
      }
    }
  }
  return [...found.values()].sort((a, b) => b.students.length - a.students.length);
}

function mistakeFrom(id: string, { aspect, cause, slip }: FindingResult): Mistake {
  const wording = slip && { expected: slip.expected, actual: slip.actual };
  const settle = slip ? { accept: slip.key, ...(slip.actual.trim() && { wording: slip.actual }) } : { waive: cause };
  return { id, aspect, cause, wording, settle, steps: [], students: [] };
}
