import type { Graded } from '../../core/model/graded.js';
import { incomparable, type Value } from '../../core/model/value.js';
import { UsageError } from '../../core/support/errors.js';
import { oneLine } from '../../core/support/text.js';

export function refuseIncomparable(value: Value, what: string): void {
  const type = incomparable(value);
  if (type)
    throw new UsageError(
      `${what} holds a value of type ${oneLine(type)}, which cannot be compared. Check something plain about it, such as a field, or the result of calling it.`,
    );
}

/** Of the cases that the reference failed, refuses one that no program could pass. */
export function refuseIncomparableCases({ steps }: Graded): void {
  for (const { id, cases } of steps)
    for (const { name, findings = [] } of cases)
      for (const finding of findings) {
        const where = `Step ${id}, "${oneLine(name)}":`;
        if (finding.kind === 'returned') refuseIncomparable(finding.actual, `${where} the returned value`);
        if (finding.kind === 'outcomes') refuseIncomparable(finding.strange, `${where} the returned value`);
        if (finding.kind === 'variable') refuseIncomparable(finding.actual ?? null, `${where} ${finding.name}`);
      }
}
