import type { CaseResult, Result, StepResult } from '../model/result.js';

/** All that a student may know of a hidden case. Its type has no room for more. */
type Verdict = Pick<CaseResult, 'name' | 'status'> & { hidden: true } & {
  [Key in Exclude<keyof CaseResult, 'name' | 'status' | 'hidden'>]?: never;
};
type ShownCase = CaseResult & { hidden?: undefined };

export interface StudentResult extends Result {
  steps: (Omit<StepResult, 'cases'> & { cases: (ShownCase | Verdict)[] })[];
}

/** The result as a student may see it. */
export function redact(result: Result): StudentResult {
  const conceal = ({ hidden, ...item }: CaseResult): ShownCase | Verdict =>
    hidden ? { name: item.name, status: item.status, hidden } : item;
  return { ...result, steps: result.steps.map((step) => ({ ...step, cases: step.cases.map(conceal) })) };
}

/** A trace is for pages. As JSON it would be most of a result. */
export const withoutTraces = (result: Result): Result => ({
  ...result,
  steps: result.steps.map((step) => ({ ...step, cases: step.cases.map(({ trace: _, ...item }) => item) })),
});

/** True when a fault of ours makes the score untrustworthy. */
export function hasError(result: { steps: { cases: Pick<CaseResult, 'status'>[] }[] }): boolean {
  return result.steps.some((step) => step.cases.some((item) => item.status === 'error'));
}
