/** `holds`: the author's own expression over the value and the output. It runs here, never in a student's process. */
import { stoppable } from '../compare/pattern-limit.js';
import type { Property, Script } from '../model/assignment.js';
import type { Failure } from '../model/finding.js';
import type { Recording } from '../model/recording.js';
import type { Value } from '../model/value.js';

/** Throws a SyntaxError unless `test` is an expression. */
export const compileProperty = (test: string): ((value?: unknown, output?: string) => unknown) =>
  new Function('value', 'output', `'use strict'; return (${test}\n);`) as ReturnType<typeof compileProperty>;

/** A fresh copy in plain JavaScript, whatever language it came from. */
export function plainOf(value: Value): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(plainOf);
  if ('$tuple' in value) return plainOf(value.$tuple);
  if ('$set' in value) return plainOf(value.$set);
  if ('$float' in value) return Number(value.$float.replace('inf', 'Infinity'));
  if ('$int' in value) return BigInt(value.$int);
  if ('$other' in value) return undefined;
  const entries = '$map' in value ? value.$map : Object.entries(value.fields);
  const keyOf = (key: Value): string => String(plainOf(key));
  return Object.fromEntries(entries.map(([key, item]) => [keyOf(key), plainOf(item)]));
}

export function judgeProperties({ holds = [] }: Script, { returned: [value], turns }: Recording): Failure[] {
  const output = turns.map(({ printed }) => printed.replaceAll('\r\n', '\n')).join('');
  return holds.flatMap((property): Failure[] => {
    const broken = breach(property, value, output);
    const actual = /\bvalue\b/.test(property.test) ? value : undefined;
    return broken ? [{ kind: 'holds', means: property.means, actual, ...broken }] : [];
  });
}

type Breach = Pick<Extract<Failure, { kind: 'holds' }>, 'threw' | 'isAuthors'>;

function breach({ test }: Property, value: Value | undefined, output: string): Breach | undefined {
  try {
    const outcome = stoppable(() => compileProperty(test)(value === undefined ? undefined : plainOf(value), output));
    if (!outcome) return { threw: 'it takes too long', isAuthors: true };
    // A function or a promise is truthy, though it has checked nothing.
    if (typeof outcome.value === 'function' || outcome.value instanceof Promise)
      return { threw: 'it gives a function or a promise, and not true or false', isAuthors: true };
    return outcome.value ? undefined : {};
  } catch (error) {
    // No value makes a name unknown. In a page, an expression that takes too long throws an EvalError.
    const isAuthors = error instanceof ReferenceError || error instanceof EvalError;
    return { threw: isAuthors ? error.message : error instanceof Error ? error.name : 'an error', isAuthors };
  }
}
