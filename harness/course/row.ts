import { shapeOf } from '../core/grade/mistakes.js';
import { differingLines } from '../core/grade/signs.js';
import { isLost, type Problem, problemsOf } from '../core/report/problems.js';
import { causesOf, type NamedCause } from './causes.js';
import { computedScoreOf, type Standing, stepScoresOf } from './decisions/standing.js';
import type { Move, NoResult } from './folder/facts.js';
import { inWords } from './folder/worded.js';
import type { Student } from './intake/layout.js';
import { whyUnmarked } from './marking/marks.js';

/** The little of a student's standing that is kept in memory for the whole class. */
export interface Row {
  student: Student;
  status: Standing['status'];
  /** The final one. */
  score: number | null;
  maxScore: number;
  /** In the order of the assignment's steps. */
  stepScores: (number | null)[];
  /** Why there is no score, or what was mended. */
  note: string;
  /** The first thing to fix. `group` is the same for all whose first is of one kind, however it is worded. */
  mistake?: { step: string; cause: string; group: string } | undefined;
  causes?: NamedCause[];
  /** Each as the step's id and the case's name. */
  failed: [string, string][];
  /** The score before any decision. */
  computed?: number | null | undefined;
  latePenalty?: number | undefined;
  /** Which of how many counts, and its time. */
  attempt?: { number: number; of: number; time?: string | undefined } | undefined;
  /** As the student's feedback has them. */
  decisions?: string[] | undefined;
  /** The run that last graded it, and how the score moved then. */
  run?: number | undefined;
  moved?: Move | undefined;
  fault?: NoResult['fault'];
}

function mistakeOf({ step, item: { name, cause = name, findings: [first] = [], evidence } }: Problem): Row['mistake'] {
  const { expected = '', actual = '' } = first?.kind === 'output' && !first.slip ? (evidence ?? {}) : {};
  const line = shapeOf(differingLines({ expected, actual })[0]?.[0].split('\n')[0] ?? '');
  // A result of 1.1.0 or before has only its words to go by.
  return { step: step.id, cause, group: JSON.stringify([step.id, first?.topic ?? cause, line]) };
}

export function rowOf(standing: Standing, stepIds: string[]): Row {
  const { member, attempt, result, status, score, maxScore, latePenalty, isLate, told } = standing;
  const graded = !result || result.score === null ? undefined : inWords(result);
  const [first] = graded ? problemsOf(graded).costly : [];
  const steps = standing.fault ? [] : (graded?.steps ?? []);
  const waiting = standing.marks.filter((step) => status === 'unmarked' && step.score === null).map(whyUnmarked);
  const remark = standing.fault ? first?.item.message : graded && [...waiting, ...graded.repairs].join(' ');
  return {
    student: { ...member.student, ...(isLate && { late: true }) },
    ...{ status, score, maxScore, latePenalty, decisions: told, fault: standing.fault },
    stepScores: stepScoresOf(standing, stepIds),
    note: result?.score === null ? result.reason : (remark ?? 'Nothing was handed in.'),
    mistake: first && !standing.fault ? mistakeOf(first) : undefined,
    causes: causesOf(standing).map(({ key, words }) => ({ key, words })),
    failed: steps
      .filter((step) => step.maxScore > 0)
      .flatMap(({ id, cases }) => cases.filter(isLost).map(({ name }): [string, string] => [id, name])),
    computed: standing.fault ? null : computedScoreOf(standing),
    attempt: attempt && {
      number: member.attempts.indexOf(attempt) + 1,
      of: member.attempts.length,
      time: standing.lateness.time,
    },
    run: attempt?.run,
    moved: attempt?.moved,
  };
}
