/** Values that are a step simpler than a given one, and that its source could give too. */
import { same } from '../compare/values.js';
import type { Generate, Source } from '../model/assignment.js';
import type { Value } from '../model/value.js';
import { meets } from './conditions.js';
import { collected, itemsIn, joined, numberAt, partsIn, stepsOf } from './forms.js';
import { canCollect } from './sources.js';

export function* simplerValues(
  { values: sources, where }: Pick<Generate, 'values' | 'where'>,
  values: Record<string, Value>,
): Generator<Record<string, Value>> {
  for (const [name, source] of Object.entries(sources))
    for (const value of simpler(source, values[name] ?? null))
      if (meets(where, { ...values, [name]: value })) yield { ...values, [name]: value };
}

function* simpler(source: Source, given: Value): Generator<Value> {
  for (const value of candidates(source, given)) if (meets(source.where, { value })) yield value;
}

/** Under a condition, the nearest value that meets it may lie some way off. */
const mostSkipped = 100;

/** Places before `index`, far ones first. */
function earlier(index: number, { where }: Source): number[] {
  const near = Array.from({ length: where ? mostSkipped : 1 }, (_, back) => index - 1 - back).reverse();
  return [...new Set([0, index >> 1, ...near])].filter((at) => at >= 0 && at < index);
}

function* candidates(source: Source, value: Value): Generator<Value> {
  if ('oneOf' in source) {
    const index = source.oneOf.findIndex((other) => same(other, value));
    yield* earlier(index, source).map((at) => source.oneOf[at] as Value);
  } else if ('least' in source) {
    yield* earlier(stepsOf(source, value) - source.least, source).map((at) => numberAt(source, source.least + at));
  } else if ('letters' in source) {
    for (const letters of shorter([...String(value)])) if (letters.length >= source.min) yield letters.join('');
  } else if ('parts' in source) {
    for (const parts of withOneSimpler(partsIn(source, value), (index) => source.parts[index] as Source))
      yield joined(source, parts);
  } else {
    const items = itemsIn(source, value) as Value[];
    for (const changes of [shorter(items), withOneSimpler(items, () => source.items)])
      for (const changed of changes) if (canCollect(source, changed)) yield collected(source, changed);
  }
}

function* withOneSimpler(items: Value[], sourceAt: (index: number) => Source): Generator<Value[]> {
  for (const [index, item] of items.entries())
    for (const other of simpler(sourceAt(index), item)) yield items.with(index, other);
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
