/** Decisions about a mistake or a case, whoever made it. Scores follow from stored findings, and no program runs. */
import type { Assignment } from '../../core/model/assignment.js';
import type { CaseResult, FindingResult, Result } from '../../core/model/result.js';
import { digest } from '../../host/system/cache.js';
import { rescore } from '../grading/rescore.js';
import { type Decision, type DecisionOf, ofKind } from './decision.js';

export type ClassWide = DecisionOf<'accept' | 'waive' | 'drop'>;

export const classWideIn = (decisions: Decision[]): ClassWide[] => ofKind(decisions, 'accept', 'waive', 'drop');

/** A result of 1.0.0 has only the first thing that was wrong. */
export const findingsIn = ({ status, findings, cause, message = '', location }: CaseResult): FindingResult[] =>
  status !== 'failed' ? [] : (findings ?? (cause ? [{ aspect: 'logic', cause, message, location }] : []));

/** The same for two programs that did the same wrong thing, where a cause such as "a wrong value" is shared by any. */
export const signOf = ({ message }: FindingResult): string => digest(message).slice(0, 6);

function forgives(decision: ClassWide, finding: FindingResult, stepId: string): boolean {
  if (decision.kind === 'drop') return false;
  if (decision.kind === 'accept') return [finding.slip?.key, finding.slip?.actual.trim()].includes(decision.line);
  const { mistake, step = stepId, only } = decision;
  return finding.cause === mistake && step === stepId && (!only || only.includes(signOf(finding)));
}

const touches = (decision: ClassWide, { steps }: Result): boolean =>
  decision.kind === 'drop' ||
  steps.some(({ id, cases }) =>
    cases.some((item) => findingsIn(item).some((finding) => forgives(decision, finding, id))),
  );

export interface Forgiven {
  result: Result;
  /** The decisions that changed a case, each with a finding that the student can see, if there is one. */
  applied: Map<Decision, FindingResult | undefined>;
  /** How many cases still fail only because the forgiven mistake cut their run short. */
  cutShort: number;
}

export function applyClassWide(result: Result, outline: Assignment, decisions: ClassWide[]): Forgiven {
  const applied: Forgiven['applied'] = new Map();
  let cutShort = 0;
  const change = (item: CaseResult, { id }: { id: string }): CaseResult | undefined => {
    const dropping = ofKind(decisions, 'drop').find(({ name, step }) => name === item.name && step === id);
    if (dropping) return void applied.set(dropping, undefined);
    const findings = findingsIn(item);
    const deciding = findings.map((finding) => decisions.find((decision) => forgives(decision, finding, id)));
    const left = findings.filter((_, index) => !deciding[index]);
    if (left.length === findings.length) return item;
    // With nothing left to charge, a run that was cut short would pass on what nobody has seen.
    if (!item.complete && left.every(({ slip }) => slip)) {
      cutShort++;
      return item;
    }
    for (const [index, decision] of deciding.entries())
      if (decision) applied.set(decision, applied.get(decision) ?? (item.hidden ? undefined : findings[index]));
    return withFindings(item, left, deciding[0] === undefined);
  };
  const rescored = decisions.some((decision) => touches(decision, result)) ? rescore(result, outline, change) : result;
  return { result: applied.size > 0 ? rescored : result, applied, cutShort };
}

function withFindings(item: CaseResult, findings: FindingResult[], keepsGravest: boolean): CaseResult {
  const { name, hidden, waitsOn, evidence } = item;
  const [gravest] = findings;
  if (!gravest)
    return { name, status: waitsOn ? 'carried' : 'passed', ...(hidden && { hidden }), ...(waitsOn && { waitsOn }) };
  if (keepsGravest) return { ...item, findings };
  // The evidence was of the finding that is forgiven.
  const { message, cause, location, slip } = gravest;
  const shown = slip && ({ subject: 'output', expected: slip.expected, actual: slip.actual } as const);
  return {
    ...item,
    message,
    cause,
    location,
    findings,
    evidence: { action: evidence?.action, given: evidence?.given, ...shown },
  };
}
