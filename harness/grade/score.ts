import type { CaseResult, StepResult } from '../result/result.js';
import type { Assignment, Step } from '../spec/assignment.js';

/** The cases share the points equally. A score is rounded down, so that a lost case always shows. */
export function scoreStep(step: Step, cases: CaseResult[]): StepResult {
  const counted = cases.filter(({ status }) => status !== 'skipped').length;
  const earned = cases.filter(({ status }) => status === 'passed' || status === 'carried').length;
  const maxScore = shareOf(step, counted);
  const score = earned < counted ? Math.max(0, Math.min(shareOf(step, earned), sum([maxScore, -0.01]))) : maxScore;
  return { id: step.id, title: step.title, score, maxScore, cases };
}

export function sum(points: number[]): number {
  return points.reduce((total, part) => total + Math.round(part * 100), 0) / 100;
}

/** What `count` of a step's cases are worth. */
export const shareOf = ({ points, cases }: Step, count: number): number =>
  Math.floor((Math.round(points * 100) * count) / cases.length) / 100;

export const fullScore = ({ steps }: Assignment): number => sum(steps.map(({ points }) => points));
