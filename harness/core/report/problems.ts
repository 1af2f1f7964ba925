import type { CaseResult, Result, StepResult } from '../model/result.js';

export interface Problem {
  step: StepResult;
  /** The first case with this cause. */
  item: CaseResult;
  /** How many cases have it. */
  count: number;
}

export const isLost = ({ status }: CaseResult): boolean => status === 'failed' || status === 'error';

/** What went wrong, once for each cause and in the order to fix it. Advice is what costs no points. */
export function problemsOf(result: Result): { costly: Problem[]; advice: Problem[] } {
  const groups = new Map<string, Problem>();
  const allFree = result.maxScore === 0;
  const isCostly = (step: StepResult, item: CaseResult): boolean =>
    allFree || step.maxScore > 0 || item.status === 'error';
  for (const step of result.steps.toSorted((a, b) => Number(a.maxScore === 0) - Number(b.maxScore === 0))) {
    for (const item of step.cases.filter(isLost)) {
      const key = item.cause ?? `hidden ${step.id}`;
      const group = groups.get(key) ?? { step, item, count: 0 };
      group.count++;
      groups.set(key, group);
    }
  }
  const all = [...groups.values()];
  const costly = all.filter(({ step, item }) => isCostly(step, item));
  // A failure that can be shown is of more use than a hidden one.
  const rank = ({ item }: Problem): number => (item.status === 'error' ? 0 : item.message ? 1 : 2);
  return {
    costly: costly.toSorted((a, b) => rank(a) - rank(b)),
    advice: all.filter((problem) => !costly.includes(problem)),
  };
}
