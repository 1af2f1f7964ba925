import { type StepToScore, score, sum } from '../../core/grade/score.js';
import { type Assignment, automaticSteps, type Step } from '../../core/model/assignment.js';
import type { NoResult, StoredResult } from '../folder/facts.js';
import type { StoredCase } from '../folder/worded.js';

/** Gives a case's result as it is to count, or nothing to drop the case. */
export type CaseChange = (item: StoredCase, step: Step) => StoredCase | undefined;

const hasCasesOf = ({ steps }: Assignment, result: StoredResult): boolean =>
  steps.length === result.steps.length &&
  steps.every(({ id, cases }, index) => {
    const own = result.steps[index];
    return (
      own?.id === id && own.cases.length === cases.length && cases.every(({ name }, at) => own.cases[at]?.name === name)
    );
  });

/** Scores stored verdicts by the assignment's points. No program runs. Steps that are marked by hand are left out. */
export function rescore(given: StoredResult, whole: Assignment, change: CaseChange = (item) => item): StoredResult {
  const result = { ...given, steps: given.steps.filter(({ byHand }) => !byHand) } as StoredResult;
  const assignment = { ...whole, steps: automaticSteps(whole) };
  const outline = hasCasesOf(assignment, result) ? assignment : outlineIn(result);
  const graded = outline.steps.map((step, index): StepToScore<StoredCase> => {
    const cases = step.cases.flatMap((item, at) => {
      const changed = change(result.steps[index]?.cases[at] as StoredCase, step);
      return changed ? [{ item, result: changed }] : [];
    });
    return { step: { ...step, cases: cases.map(({ item }) => item) }, cases };
  });
  // A step with no case left has nothing to fail.
  const scored = new Map(score(graded.filter(({ cases }) => cases.length > 0)).map((step) => [step.id, step]));
  const steps = outline.steps.map(({ id, title, points }, index) => ({
    ...result.steps[index],
    ...(scored.get(id) ?? { id, title, score: points, maxScore: points, cases: [] }),
  }));
  return {
    ...result,
    title: outline.title,
    score: sum(steps.map((step) => step.score)),
    maxScore: sum(steps.map(({ maxScore }) => maxScore)),
    steps,
  } as StoredResult;
}

/** As much of an assignment as a result shows. Stepgrade 1.0.0 kept no more, and its cases all weighed the same. */
export function outlineIn(result: StoredResult | NoResult): Assignment {
  const steps = result.steps.map(({ id, title, maxScore, cases }): Step => {
    const counted = cases.filter(({ status }) => status !== 'skipped').length;
    return {
      id,
      title,
      points: counted > 0 ? (maxScore * cases.length) / counted : 0,
      file: '',
      cases: cases.map(({ name, hidden = false }) => ({ name, hidden, weight: 1, scripts: [] })),
    };
  });
  return {
    name: result.assignment,
    title: 'title' in result ? result.title : result.assignment,
    folder: '',
    programs: [],
    play: { args: [] },
    followThrough: false,
    limits: { cpuSeconds: 0, memoryMiB: 0, outputKiB: 0 },
    steps,
  };
}
