import { refuseIncomparableCases } from '../../author/verify/incomparable.js';
import { warningsOf } from '../../author/verify/warnings.js';
import { explain } from '../../core/feedback/explain.js';
import { fullScore } from '../../core/grade/score.js';
import { automaticSteps } from '../../core/model/assignment.js';
import { caseLines } from '../../core/report/case-text.js';
import { unmarkedNote } from '../../core/report/options.js';
import { problemsOf } from '../../core/report/problems.js';
import { tryRules } from '../../core/rules/check.js';
import { oneLine, plural } from '../../core/support/text.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { withGrader } from '../../host/grading/check.js';
import type { GradeOptions } from '../../host/grading/options.js';
import { parserFor } from '../../host/syntax/parser.js';
import { typedPath } from '../../host/system/typed-path.js';
import { exitStatus, wantsColour } from '../reports.js';

export async function runVerify(name: string, options: GradeOptions): Promise<void> {
  const assignment = await loadAssignment(name, options);
  await tryRules(
    assignment.steps
      .flatMap(({ cases, rubric = [] }) => [...cases, ...rubric])
      .flatMap((item) => ('rule' in item && item.rule) || []),
    parserFor,
  );
  const { result, warnings } = await withGrader(assignment, { ...options, followThrough: false }, async (grader) => {
    const graded = await grader.verify();
    refuseIncomparableCases(graded);
    const verified = explain(graded);
    return { result: verified, warnings: await warningsOf(grader, verified) };
  });
  const { costly } = problemsOf(result);
  const cases = result.steps.flatMap((step) => step.cases);
  const count = (status: string): number => cases.filter((item) => item.status === status).length;
  const failures = costly.flatMap(({ step, item }) => [
    `✗ Step ${step.id}: ${oneLine(item.name)}`,
    ...caseLines(item, { colour: wantsColour() }),
    '',
  ]);
  const points = fullScore({ ...assignment, steps: automaticSteps(assignment) });
  const skipped = count('skipped') > 0 ? ` ${count('skipped')} more, such as rules, cannot be tried on it.` : '';
  const remedyFor = (id: string): string =>
    assignment.steps.find((step) => step.id === id)?.suite
      ? 'If the solution is right, mend the test, or leave it out with "only". A shown test must not need what a hidden one does.'
      : `If the solution is right, bring the cases up to date: stepgrade record ${typedPath(name)} --update`;
  const summary = [
    `${assignment.name}: the specs are valid (${plural(result.steps.length, 'step')}, ${plural(cases.length, 'case')}, ${plural(points, 'point')}).`,
    `The reference passes ${count('passed')} of ${plural(cases.length - count('skipped'), 'case')}.${skipped}`,
    ...[unmarkedNote(result)].filter(Boolean),
    ...(result.language === 'reference' ? [] : new Set(costly.map(({ step }) => remedyFor(step.id)))),
  ];
  process.stdout.write(
    `${[...failures, ...warnings.map((warning) => `Warning: ${warning}`), ...summary].join('\n')}\n`,
  );
  process.exitCode = exitStatus(result);
}
