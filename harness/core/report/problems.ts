import type { CaseResult, Result, StepResult } from '../model/result.js';
import { groupBy } from '../support/lists.js';

export interface Problem {
  step: StepResult;
  /** The smallest case with this cause, in the first step that has one. */
  item: CaseResult;
  /** How many cases have it. */
  count: number;
  /** The ids of the steps that they are in. */
  steps: string[];
}

export const isLost = ({ status }: Pick<CaseResult, 'status'>): boolean => status === 'failed' || status === 'error';

/** Whether nothing but wording is wrong in a case. */
export const hasOnlySlips = ({ findings = [] }: CaseResult): boolean =>
  findings.length > 0 && findings.every(({ slip }) => slip);

/** The same topic is one mistake only if it is about the same line, or about the whole submission. */
function mistakeOf(step: StepResult, item: CaseResult): string {
  const { cause, location, evidence, findings } = item;
  if (hasOnlySlips(item)) return `slips ${findings?.map(({ slip }) => slip?.id)}`;
  if (cause === undefined) return `hidden ${step.id}`;
  return `${findings?.[0]?.topic ?? cause} ${location ? `${location.file}:${location.line}` : evidence?.action ? step.id : ''}`;
}

/** The cases that call one function keep their place among the others, and the one with the least to read leads them. */
function smallestFirst(cases: CaseResult[]): CaseResult[] {
  const sizeOf = ({
    evidence: { action = [], given = [], dialogue = [], subject, expected } = {},
  }: CaseResult): number =>
    [...action, ...given, ...dialogue.map(({ typed }) => typed), subject === 'value' ? expected : ''].join(' ').length;
  // Only a few are traced, the smallest among them, and more is known of those.
  const order = (a: CaseResult, b: CaseResult): number => Number(!a.trace) - Number(!b.trace) || sizeOf(a) - sizeOf(b);
  const alike = groupBy(cases, (item) => (item.evidence?.action && !item.hidden ? (item.evidence.called ?? '') : item));
  return [...alike.values()].flatMap((group) => group.toSorted(order));
}

/** What went wrong, once for each mistake and in the order to fix it. Advice is what costs no points. */
export function problemsOf(result: Result): { costly: Problem[]; advice: Problem[] } {
  const groups = new Map<string, Problem>();
  const allFree = result.maxScore === 0;
  const isCostly = (step: StepResult, item: CaseResult): boolean =>
    allFree || step.maxScore > 0 || item.status === 'error';
  for (const step of result.steps.toSorted((a, b) => Number(a.maxScore === 0) - Number(b.maxScore === 0))) {
    for (const item of smallestFirst(step.cases.filter(isLost))) {
      const key = mistakeOf(step, item);
      const group = groups.get(key) ?? { step, item, count: 0, steps: [] };
      group.count++;
      if (!group.steps.includes(step.id)) group.steps.push(step.id);
      groups.set(key, group);
    }
  }
  const all = [...groups.values()];
  const costly = all.filter(({ step, item }) => isCostly(step, item));
  // Logic comes before wording, and a failure that can be shown before a hidden one.
  const rank = ({ item }: Problem): number =>
    item.status === 'error' ? 0 : !item.message ? 3 : hasOnlySlips(item) ? 2 : 1;
  return {
    costly: costly.toSorted((a, b) => rank(a) - rank(b)).filter(showsNewSlip()),
    advice: all.filter((problem) => !costly.includes(problem)),
  };
}

/** A case whose slips have all been shown by earlier ones has nothing more to say. */
function showsNewSlip(): (problem: Problem) => boolean {
  const shown = new Set<number | undefined>();
  return ({ item }) => {
    const ids = hasOnlySlips(item) ? (item.findings ?? []).map(({ slip }) => slip?.id) : [];
    const isNew = ids.length === 0 || ids.some((id) => !shown.has(id));
    for (const id of ids) shown.add(id);
    return isNew;
  };
}
