import { withGrader } from '../../grade/check.js';
import type { GradeOptions } from '../../grade/options.js';
import { fullScore } from '../../grade/score.js';
import { caseLines } from '../../report/case-text.js';
import { problemsOf } from '../../result/failures.js';
import { RuleChecker } from '../../rules/check.js';
import type { Assignment } from '../../spec/assignment.js';
import { loadAssignment } from '../../spec/load.js';
import { oneLine, plural } from '../../support/text.js';
import { exitStatus, wantsColour } from '../reports.js';

export async function runVerify(name: string, options: GradeOptions): Promise<void> {
  const assignment = await loadAssignment(name);
  tryRules(assignment);
  const result = await withGrader(assignment, { ...options, followThrough: false }, (grader) => grader.verify());
  const { costly } = problemsOf(result);
  const cases = result.steps.flatMap((step) => step.cases);
  const count = (status: string): number => cases.filter((item) => item.status === status).length;
  const failures = costly.flatMap(({ step, item }) => [
    `✗ Step ${step.id}: ${oneLine(item.name)}`,
    ...caseLines(item, { colour: wantsColour() }),
    '',
  ]);
  const points = fullScore(assignment);
  const skipped = count('skipped') > 0 ? ` ${count('skipped')} more, such as rules, cannot be tried on it.` : '';
  const summary = [
    `${assignment.name}: the specs are valid (${plural(result.steps.length, 'step')}, ${plural(cases.length, 'case')}, ${plural(points, 'point')}).`,
    `The reference passes ${count('passed')} of ${plural(cases.length - count('skipped'), 'case')}.${skipped}`,
    ...(costly.length > 0 && result.language !== 'reference'
      ? [`If the solution is right, "stepgrade record ${name} --update" brings the cases up to date.`]
      : []),
  ];
  process.stdout.write(`${[...failures, ...summary].join('\n')}\n`);
  process.exitCode = exitStatus(result);
}

/** A mistake in a pattern shows only when it is used. */
function tryRules({ steps }: Assignment): void {
  for (const item of steps.flatMap((step) => step.cases)) {
    if (!('rule' in item)) continue;
    for (const language of Object.keys(item.rule.forbid ?? item.rule.require ?? {})) {
      new RuleChecker(language, [{ path: '', data: Buffer.alloc(0) }], []).check(item.rule);
    }
  }
}
