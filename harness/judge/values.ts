import type { Value } from '../run/value.js';
import type { Expected } from '../spec/assignment.js';

export function choicesOf(expected: Expected): Value[] {
  return typeof expected === 'object' && expected !== null && '$oneOf' in expected ? expected.$oneOf : [expected];
}

export function fits(expected: Expected, actual: Value): boolean {
  return choicesOf(expected).some((choice) => same(choice, actual));
}

function fractionOf(value: Value): number | undefined {
  if (typeof value === 'number') return Number.isInteger(value) ? undefined : value;
  return typeof value === 'object' && value !== null && '$float' in value
    ? Number(value.$float.replace('inf', 'Infinity'))
    : undefined;
}

/** Types count. The order of a map does not. */
export function same(a: Value, b: Value): boolean {
  const [x, y] = [fractionOf(a), fractionOf(b)];
  if (x !== undefined && y !== undefined)
    return Object.is(x, y) || Math.abs(x - y) <= 1e-9 * Math.max(1e-3, Math.min(Math.abs(x), Math.abs(y)));
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  if (Array.isArray(a) || Array.isArray(b)) {
    return (
      Array.isArray(a) &&
      Array.isArray(b) &&
      a.length === b.length &&
      a.every((item, index) => same(item, b[index] as Value))
    );
  }
  if ('$tuple' in a) return '$tuple' in b && same(a.$tuple, b.$tuple);
  if ('$map' in a)
    return (
      '$map' in b &&
      a.$map.length === b.$map.length &&
      a.$map.every((pair) => b.$map.some((other) => same(pair, other)))
    );
  return '$other' in a && '$other' in b && a.$other === b.$other && a.text === b.text;
}
