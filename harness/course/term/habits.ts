/** Mistakes that come back: those of one kind that a student makes in more than one assignment. */
import { isLost } from '../../core/report/problems.js';
import { groupBy } from '../../core/support/lists.js';
import { causesOf, type NamedCause } from '../causes.js';
import type { Standing } from '../decisions/standing.js';
import { findingInWords, type Seen, sightingsOf } from '../folder/worded.js';
import type { Grade, StudentTerm } from './totals.js';

/** One student's mistake, and the assignments that have it. */
export interface Habit extends NamedCause {
  grades: Grade[];
}

/** A finding that means the same in any assignment. One that was stored in words has no kind. */
function kindOf(seen: Seen): NamedCause | undefined {
  const { finding } = seen;
  if (finding.slip) return { key: 'slip', words: 'the wording differs from the handout' };
  if ('cause' in finding) return undefined;
  if (finding.kind === 'rule')
    return { key: `rule ${finding.style ?? finding.name}`, words: findingInWords(seen).cause };
  if (finding.kind === 'syntax' || finding.kind === 'build')
    return { key: 'build', words: 'the program does not compile, or has a syntax error' };
  return finding.kind === 'crash'
    ? { key: `crash ${finding.error}`, words: `crashes with ${finding.error}` }
    : undefined;
}

/** What costs the student points. No hidden case has a part in it, since statements show it. */
function mistakesOf(standing: Standing): NamedCause[] {
  const { result, fault } = standing;
  const shown = (result && !fault ? sightingsOf(result) : []).filter(
    ({ step, item }) => step.maxScore > 0 && !item.hidden && isLost(item),
  );
  // A diagnosed cause says more than the finding that it explains.
  const plain = shown.filter(({ finding }) => !('why' in finding && finding.why?.cause));
  const items = standing.marks
    .flatMap((step) => step.items)
    .filter(({ points }) => points < 0)
    .map(({ text }) => ({ key: `item ${text.toLowerCase()}`, words: text }));
  const all = [...items, ...causesOf(standing), ...plain.flatMap((seen) => kindOf(seen) ?? [])];
  return [...new Map(all.map(({ key, words }) => [key, { key, words }])).values()];
}

/** The most frequent first. */
export function habitsOf({ grades }: StudentTerm): Habit[] {
  const made = grades.flatMap((grade) =>
    (grade.standing && grade.state !== 'excused' ? mistakesOf(grade.standing) : []).map((one) => ({ ...one, grade })),
  );
  return [...groupBy(made, ({ key }) => key)]
    .map(([key, same]) => ({
      key,
      words: (same.at(-1)?.words ?? '').replace(/^./, (first) => first.toUpperCase()),
      grades: same.map(({ grade }) => grade),
    }))
    .filter((habit) => habit.grades.length > 1)
    .sort((a, b) => b.grades.length - a.grades.length);
}
