import { same } from '../compare/values.js';
import type { Source } from '../model/assignment.js';
import type { Value } from '../model/value.js';
import type { Random } from '../support/random.js';

export function sample(source: Source, random: Random): Value {
  if ('oneOf' in source) return source.oneOf[random(source.oneOf.length)] as Value;
  const letters = [...source.letters];
  return Array.from(
    { length: source.min + random(source.max - source.min + 1) },
    () => letters[random(letters.length)],
  ).join('');
}

export function admits(source: Source, line: string): boolean {
  if ('oneOf' in source) return source.oneOf.some((value) => String(value) === line);
  const letters = [...line];
  return (
    letters.length >= source.min &&
    letters.length <= source.max &&
    letters.every((letter) => source.letters.includes(letter))
  );
}

/** Values of the same source that are a step simpler: shorter, or earlier in the list. */
export function simpler(source: Source, value: Value): Value[] {
  if ('oneOf' in source) {
    const index = source.oneOf.findIndex((other) => same(other, value));
    return [...new Set([0, index >> 1, index - 1])]
      .filter((at) => at >= 0 && at < index)
      .map((at) => source.oneOf[at] as Value);
  }
  return shorter([...String(value)])
    .filter((letters) => letters.length >= source.min)
    .map((letters) => letters.join(''));
}

/** The list with a stretch taken out, long stretches first. */
export function shorter<T>(items: T[]): T[][] {
  const results: T[][] = [];
  for (let size = items.length; size > 0; size = size > 4 ? size >> 1 : size - 1) {
    for (let start = 0; start + size <= items.length; start += size > 3 ? size : 1)
      results.push(items.toSpliced(start, size));
  }
  return results;
}
