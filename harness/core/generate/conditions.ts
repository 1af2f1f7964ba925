/** `where`: the author's own expression over generated values. */
import { plainOf } from '../judge/holds.js';
import type { Value } from '../model/value.js';
import { messageOf, UsageError } from '../support/errors.js';
import { clip } from '../support/text.js';

type Condition = (values: Record<string, Value>) => unknown;

/** Throws a SyntaxError unless `where` is an expression. */
export function compileCondition(where: string, names: string[]): Condition {
  // A variable may have a name that JavaScript reserves, as long as the expression leaves it alone.
  const words = new Set(where.match(/[\p{L}\d_$]+/gu));
  const used = names.filter((name) => words.has(name));
  const compiled = new Function(...used, `'use strict'; return (${where}\n);`);
  return (values) => compiled(...used.map((name) => plainOf(values[name] ?? null)));
}

export function meets(where: string | undefined, values: Record<string, Value>): boolean {
  try {
    return where === undefined || Boolean(compileCondition(where, Object.keys(values))(values));
  } catch (error) {
    throw new UsageError(`"where: ${clip(where ?? '', 80)}" fails: ${messageOf(error)}.`);
  }
}
