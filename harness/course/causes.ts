/** The class by what diagnosis found. A student is in the group of each cause that they have, and no decision reads these groups. */
import { describeCause } from '../core/feedback/causes/index.js';
import { describePattern } from '../core/feedback/causes/patterns.js';
import { describeMemoryError } from '../core/feedback/memory.js';
import type { Cause } from '../core/model/cause.js';
import type { GradedCase } from '../core/model/graded.js';
import type { CaseResult } from '../core/model/result.js';
import { isLost } from '../core/report/problems.js';
import { groupBy } from '../core/support/lists.js';
import { languageOf } from '../languages/index.js';
import type { Standing } from './decisions/standing.js';
import { caseInWords, type Seen, type StoredCase } from './folder/worded.js';

export interface NamedCause {
  /** Made of data, so no rewording moves a student. */
  key: string;
  words: string;
}

export interface OwnCause extends NamedCause {
  /** The first case that shows it. */
  example(): CaseResult;
}

/** A few kinds are told apart further. */
function keyOf(cause: Cause): string {
  if (cause.kind === 'warning') return `warning ${cause.warning.kind}`;
  if ('due' in cause && cause.due !== undefined) return `${cause.kind} in place of another`;
  const isOfNothing =
    cause.kind === 'index-out-of-range' ? cause.length === 0 : cause.kind === 'no-such-item' && !cause.item;
  return isOfNothing ? 'item-of-nothing' : [cause.kind, 'problem' in cause ? cause.problem : ''].join(' ');
}

/** A result that was stored in words has none. */
export function causesIn(item: StoredCase, step: Seen['step']): NamedCause[] {
  const [finding] = 'language' in step && isLost(item) ? ((item as GradedCase).findings ?? []) : [];
  if (!finding || !('language' in step)) return [];
  const { words } = languageOf(step.language);
  const { cause, pattern } = finding.why ?? {};
  return [
    pattern && { key: `${pattern.kind} ${'by' in pattern ? pattern.by : ''}`, words: describePattern(pattern).cause },
    cause
      ? { key: keyOf(cause), words: describeCause(cause, words).cause }
      : finding.kind === 'memory' && { key: `memory ${finding.problem}`, words: describeMemoryError(finding).cause },
  ].flatMap((named) => named || []);
}

/** Those that still cost points, each once. */
export function causesOf({ result, fault }: Standing): OwnCause[] {
  const steps = !result || result.score === null || fault ? [] : result.steps.filter(({ maxScore }) => maxScore > 0);
  const all = steps.flatMap((step) =>
    (step.cases as StoredCase[]).flatMap((item) =>
      causesIn(item, step).map((cause) => ({ ...cause, example: () => caseInWords(item, step) })),
    ),
  );
  return [...groupBy(all, ({ key }) => key).values()].map(([first]) => first as OwnCause);
}

/** The commonest first. */
export function byCause<T>(members: T[], causes: (member: T) => NamedCause[]): (NamedCause & { members: T[] })[] {
  const shares = members.flatMap((member) => causes(member).map(({ key, words }) => ({ key, words, member })));
  return [...groupBy(shares, ({ key }) => key)]
    .map(([key, same]) => ({ key, words: same[0]?.words ?? '', members: same.map(({ member }) => member) }))
    .sort((a, b) => b.members.length - a.members.length);
}
