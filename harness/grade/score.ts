import type { CaseResult, StepResult } from '../result/result.js';
import type { Step } from '../spec/assignment.js';

/** The cases share the points equally. A score is rounded down, so that a lost case always shows. */
export function scoreStep(step: Step, cases: CaseResult[]): StepResult {
  const share = (count: number): number =>
    Math.floor((Math.round(step.points * 100) * count) / step.cases.length) / 100;
  const counted = cases.filter(({ status }) => status !== 'skipped').length;
  const earned = cases.filter(({ status }) => status === 'passed' || status === 'carried').length;
  const maxScore = share(counted);
  const score = earned < counted ? Math.max(0, Math.min(share(earned), sum([maxScore, -0.01]))) : maxScore;
  return { id: step.id, title: step.title, score, maxScore, cases };
}

export function sum(points: number[]): number {
  return points.reduce((total, part) => total + Math.round(part * 100), 0) / 100;
}
