/** Draws values from sources. Released specs rely on the order in which chance is asked, so that must not change. */
import { stoppable } from '../compare/pattern-limit.js';
import type { Collection, Generate, Source } from '../model/assignment.js';
import type { Value } from '../model/value.js';
import { mapValues } from '../spec/records.js';
import { UsageError } from '../support/errors.js';
import type { Random } from '../support/random.js';
import { clip } from '../support/text.js';
import { meets } from './conditions.js';
import { collected, identityOf, itemsIn, joined, numberAt, stepsOf, textOf, valueOfText } from './forms.js';

const mostTries = 10_000;
const triesForNewItem = 1000;

export const sampleValues = (settings: Pick<Generate, 'values' | 'where'>, random: Random): Record<string, Value> =>
  inTime(settings, () =>
    until(
      settings.where,
      () => mapValues(settings.values, (source) => sample(source, random)),
      (values) => values,
    ),
  );

export const sampleLine = (source: Source, random: Random): string =>
  inTime(source, () => textOf(source, sample(source, random)));

/** Being ready to stop costs more than sampling, so it is done only where the author's own code runs. */
function inTime<T>(settings: object, work: () => T): T {
  const outcome = JSON.stringify(settings).includes('"where":') ? stoppable(work) : { value: work() };
  if (outcome) return outcome.value;
  throw new UsageError('Its "where" takes over a second, or is hardly ever true.');
}

function until<T>(where: string | undefined, make: () => T, named: (made: T) => Record<string, Value>): T {
  for (let tries = 0; tries < mostTries; tries++) {
    const made = make();
    if (meets(where, named(made))) return made;
  }
  throw new UsageError(`"where: ${clip(where ?? '', 80)}" is false of 10,000 values in a row. Narrow the sources.`);
}

const sample = (source: Source, random: Random): Value =>
  until(
    source.where,
    () => anyValue(source, random),
    (value) => ({ value }),
  );

function anyValue(source: Source, random: Random): Value {
  if ('oneOf' in source) return source.oneOf[random(source.oneOf.length)] as Value;
  if ('least' in source) return numberAt(source, source.least + random(source.greatest - source.least + 1));
  if ('parts' in source)
    return joined(
      source,
      source.parts.map((part) => sample(part, random)),
    );
  const length = source.min + random(source.max - source.min + 1);
  if ('kind' in source) return collected(source, sampleItems(source, length, random));
  const letters = [...source.letters];
  return Array.from({ length }, () => letters[random(letters.length)]).join('');
}

/** Fewer, if there are not so many different ones. */
function sampleItems(source: Collection, length: number, random: Random): Value[] {
  if (!source.unique) return Array.from({ length }, () => sample(source.items, random));
  const items = new Map<string, Value>();
  for (let misses = 0; items.size < length && misses < triesForNewItem + 20 * length; ) {
    const item = sample(source.items, random);
    misses = items.has(identityOf(source, item)) ? misses + 1 : 0;
    items.set(identityOf(source, item), item);
  }
  if (items.size >= source.min) return [...items.values()];
  throw new UsageError(`It asks for ${source.min} different items, of a source that gave only ${items.size}.`);
}

/** A value that shows the source's types to a compiler: no collection in it is empty. It need not meet `where`. */
export function specimen(source: Source, random: Random): Value {
  if ('kind' in source) return collected(source, [specimen(source.items, random)]);
  if (!('parts' in source)) return anyValue(source, random);
  return joined(
    source,
    source.parts.map((part) => specimen(part, random)),
  );
}

/** Whether a source of numbers or text can give this line. */
export function admitsLine(source: Source, line: string): boolean {
  const value = valueOfText(source, line);
  return value !== undefined && admits(source, value);
}

function admits(source: Source, value: Value): boolean {
  if ('least' in source) {
    const steps = stepsOf(source, value);
    if (!(steps >= source.least && steps <= source.greatest)) return false;
  } else if ('letters' in source) {
    const letters = [...String(value)];
    if (!hasLength(source, letters) || !letters.every((letter) => source.letters.includes(letter))) return false;
  } else if ('kind' in source) {
    const items = itemsIn(source, value);
    if (!items.every((item) => item !== undefined && admits(source.items, item))) return false;
    if (!canCollect(source, items as Value[]) || collected(source, items as Value[]) !== value) return false;
  }
  return meets(source.where, { value });
}

const hasLength = ({ min, max }: { min: number; max: number }, { length }: unknown[]): boolean =>
  length >= min && length <= max;

export const canCollect = (source: Collection, items: Value[]): boolean =>
  hasLength(source, items) &&
  (!source.unique || new Set(items.map((item) => identityOf(source, item))).size === items.length);
