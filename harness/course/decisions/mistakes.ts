import type { FindingResult, StepResult } from '../../core/model/result.js';
import { groupBy } from '../../core/support/lists.js';
import { digest } from '../../host/system/cache.js';
import { findingsIn, signOf } from './class-wide.js';
import type { Entry } from './schema.js';
import type { Standing } from './standing.js';

/** One mistake, with all who made it. */
export interface Mistake {
  id: string;
  aspect: FindingResult['aspect'];
  cause: string;
  /** For one of logic: its first finding, which tells it from others with its cause. */
  example?: string | undefined;
  /** For a wording: one student's line, and what it should be. */
  wording?: { expected: string; actual: string } | undefined;
  /** The decision that settles it for everyone. */
  settle: Entry;
  steps: string[];
  students: string[];
}

/** Tells the mistakes of one result apart. Two students share one of logic only if it shows in the same findings. */
export function mistakesIn(steps: StepResult[]): (finding: FindingResult) => { id: string; only?: string } {
  const byCause = groupBy(
    steps.flatMap(({ cases }) => cases.flatMap(findingsIn)),
    ({ cause }) => cause,
  );
  const signs = new Map([...byCause].map(([cause, all]) => [cause, [...new Set(all.map(signOf))].sort().join(' ')]));
  return ({ slip, aspect, cause }) => {
    const only = slip || aspect === 'fault' ? undefined : signs.get(cause);
    return { id: digest(slip ? `wording ${slip.key}` : cause, only ?? '').slice(0, 8), only };
  };
}

/** What the class got wrong in steps with points, before any decision, the commonest first. */
export function mistakesOf(standings: Standing[]): Mistake[] {
  const found = new Map<string, Mistake>();
  for (const { member, attempt } of standings) {
    const identify = mistakesIn(attempt?.result.steps ?? []);
    for (const step of attempt?.result.steps.filter(({ maxScore }) => maxScore > 0) ?? []) {
      for (const finding of step.cases.flatMap(findingsIn)) {
        const { id, only } = identify(finding);
        const mistake = found.get(id) ?? mistakeFrom(id, finding, only);
        found.set(id, mistake);
        if (!mistake.steps.includes(step.id)) mistake.steps.push(step.id);
        if (mistake.students.at(-1) !== member.student.id) mistake.students.push(member.student.id);
      }
    }
  }
  return [...found.values()].sort((a, b) => b.students.length - a.students.length);
}

function mistakeFrom(id: string, { aspect, cause, message, slip }: FindingResult, only?: string): Mistake {
  const wording = slip && { expected: slip.expected, actual: slip.actual };
  const settle = slip
    ? { accept: slip.key, ...(slip.actual.trim() && { wording: slip.actual }) }
    : { waive: cause, ...(only && { only }) };
  return { id, aspect, cause, example: only && message, wording, settle, steps: [], students: [] };
}
