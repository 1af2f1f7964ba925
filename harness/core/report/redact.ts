import type { CaseResult, Result } from '../model/result.js';

/** The result as a student may see it: hidden cases keep only their name and verdict. */
export function redact(result: Result): Result {
  const conceal = (item: CaseResult): CaseResult =>
    item.hidden ? { name: item.name, status: item.status, hidden: true } : item;
  return { ...result, steps: result.steps.map((step) => ({ ...step, cases: step.cases.map(conceal) })) };
}

/** True when a fault of ours makes the score untrustworthy. */
export function hasError(result: Result): boolean {
  return result.steps.some((step) => step.cases.some((item) => item.status === 'error'));
}
