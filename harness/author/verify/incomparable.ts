import { backgroundOf } from '../../core/grade/background.js';
import type { Grader } from '../../core/grade/grader.js';
import { withOwnCode } from '../../core/grade/retry.js';
import { byItself, findingsOf } from '../../core/grade/verdict.js';
import { runCases } from '../../core/model/assignment.js';
import type { Result } from '../../core/model/result.js';
import { incomparable, type Value } from '../../core/model/value.js';
import { UsageError } from '../../core/support/errors.js';
import { oneLine } from '../../core/support/text.js';
import { parserFor } from '../../host/syntax/parser.js';

export function refuseIncomparable(value: Value, what: string): void {
  const type = incomparable(value);
  if (type)
    throw new UsageError(
      `${what} holds a value of type ${oneLine(type)}, which cannot be compared. Check something plain about it, such as a field, or the result of calling it.`,
    );
}

/** Of the cases that the reference failed, refuses one that no program could pass. */
export async function refuseIncomparableCases(grader: Grader, result: Result): Promise<void> {
  const { assignment } = grader;
  for (const step of assignment.steps) {
    const failed =
      result.steps.find(({ id }) => id === step.id)?.cases.filter(({ status }) => status === 'failed') ?? [];
    for (const item of runCases(step).filter(
      ({ name, generate }) => !generate && failed.some((other) => other.name === name),
    )) {
      const { runner, solution } = await grader.referenceOf(step.program).open();
      const tryCase = withOwnCode({ runner, background: backgroundOf(assignment, solution, parserFor) });
      for (const finding of findingsOf(await tryCase(item, byItself))) {
        const where = `Step ${step.id}, "${oneLine(item.name)}":`;
        if (finding.kind === 'returned') refuseIncomparable(finding.actual, `${where} the returned value`);
        if (finding.kind === 'outcomes') refuseIncomparable(finding.strange, `${where} the returned value`);
        if (finding.kind === 'variable') refuseIncomparable(finding.actual ?? null, `${where} ${finding.name}`);
      }
    }
  }
}
