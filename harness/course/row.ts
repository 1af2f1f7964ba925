import type { Result } from '../core/model/result.js';
import { isLost, problemsOf } from '../core/report/problems.js';
import { hasError } from '../core/report/redact.js';
import type { Student } from './intake/layout.js';

/** How a score moved since the run before. */
export interface Move {
  from: number | null;
  cases: string[];
}

/** What stands in result.json when there is no result. */
export interface NoResult {
  format: 1;
  assignment: string;
  score: null;
  maxScore: number;
  reason: string;
  /** Set when the fault lies with us or with the set-up, so that another run may do better. */
  fault?: 'stepgrade' | 'set-up';
  steps: [];
}

/** The contents of students/ID/result.json. */
export type Stored = (Result | NoResult) & {
  student: Student;
  grading: { fingerprint: string; run: number; moved?: Move | undefined };
};

/** The little of a result that is kept in memory for the whole class. */
export interface Row {
  student: Student;
  status: 'graded' | 'ungradable' | 'missing' | 'error';
  score: number | null;
  maxScore: number;
  stepScores: number[];
  /** Why there is no score, or what was mended. */
  note: string;
  /** The first thing to fix. */
  mistake?: { step: string; cause: string };
  /** Each as the step's index and the case's. */
  failed: [number, number][];
  moved?: Move | undefined;
  fault?: NoResult['fault'];
}

export function rowOf(stored: Stored, student: Student, run: number): Row {
  const moved = stored.grading.run === run ? stored.grading.moved : undefined;
  const empty = { student, score: null, maxScore: stored.maxScore, stepScores: [], failed: [], moved };
  if (stored.score === null)
    return { ...empty, status: stored.fault ? 'error' : 'ungradable', note: stored.reason, fault: stored.fault };
  const [first] = problemsOf(stored).costly;
  if (hasError(stored)) return { ...empty, status: 'error', note: first?.item.message ?? '', fault: 'stepgrade' };
  return {
    ...empty,
    status: 'graded',
    score: stored.score,
    stepScores: stored.steps.map(({ score }) => score),
    note: stored.repairs.join(' '),
    mistake: first && { step: first.step.id, cause: first.item.cause ?? first.item.name },
    failed: stored.steps.flatMap((step, at) =>
      step.cases.flatMap((item, index): [number, number][] => (step.maxScore > 0 && isLost(item) ? [[at, index]] : [])),
    ),
  };
}

export function moveBetween(before: Result | NoResult, after: Result | NoResult): Move | undefined {
  if (before.score === after.score) return undefined;
  const verdicts = ({ steps }: Result | NoResult): Map<string, string> =>
    new Map(
      steps.flatMap((step) =>
        step.cases.map((item) => [`${step.id}: ${item.name}`, isLost(item) ? 'fails' : 'passes'] as const),
      ),
    );
  const [old, now] = [verdicts(before), verdicts(after)];
  const changed = [...now].flatMap(([name, verdict]) =>
    verdict === (old.get(name) ?? 'passes') ? [] : [`${name} now ${verdict}`],
  );
  const gone = [...old].flatMap(([name, verdict]) =>
    verdict === 'fails' && !now.has(name) ? [`${name} is gone`] : [],
  );
  return { from: before.score, cases: before.score === null || after.score === null ? [] : [...changed, ...gone] };
}
