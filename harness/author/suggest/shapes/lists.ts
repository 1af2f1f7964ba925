import { shorter } from '../../../core/generate/simpler.js';
import type { Value } from '../../../core/model/value.js';
import { groupBy } from '../../../core/support/lists.js';
import { shuffled } from '../../../core/support/random.js';
import { remembered } from '../../../core/support/remembered.js';
import type { Site } from '../features.js';
import { distinct, type Measure, type Note, pick, type Scalar, type Setting, type Shape } from './shape.js';

export interface ListRules {
  /** Their order is no trait: it is a set, or a sentence. */
  isUnordered?: boolean;
  /** No item comes twice, or for a map no key. */
  keyOf?: (item: Value) => Value;
  /** Something other than its length ends it, so it can have any. */
  hasAnyLength?: boolean;
}

/** A list may be this long, or else as long as the longest example. */
const usualLength = 7;
const mostLength = 20;

const compare = (a: Scalar = 0, b: Scalar = 0): number => (a < b ? -1 : Number(a > b));

/** Its values are arrays. */
export function listShape(samples: Value[][], item: Shape, setting: Setting, rules: ListRules = {}): Shape {
  const lengths = distinct(samples.map(({ length }) => length));
  const longest = Math.max(usualLength, ...lengths, ...setting.clues.lengths.filter((length) => length <= mostLength));
  const long = lengths.filter((length) => length > 1);
  const isFixed = !rules.hasAnyLength && lengths.length === 1;
  const isRow = setting.isInner && isFixed && distinct(samples).length > 2;
  const scalarsOf = remembered((value: Value): Measure[] =>
    item.see(value, () => {}).filter(({ scalar }) => scalar !== undefined),
  );
  /** The places in an item that hold a number or a word. A plain item has one. */
  const columns = [...groupBy(samples.flat().flatMap(scalarsOf), ({ site }) => site.path).values()].map(
    ([first]) => (first as Measure).site,
  );
  const hasRecords = samples.flat().some((value) => item.see(value, () => {}).length > 1);
  const siteOf = (column: Site): Site => (hasRecords ? column : setting);
  const cell = (value: Value, { path }: Site): Scalar | undefined =>
    scalarsOf(value).find(({ site }) => site.path === path)?.scalar;

  return {
    make(making) {
      const { random, may } = making;
      const own = making.lengths.get(setting.path);
      const earlier = pick([...making.lengths.values()], random);
      let length = random(3) === 0 && earlier ? earlier : 2 + random(Math.min(longest, mostLength) - 1);
      if (isFixed && !may(setting, 'length') && !(earlier && random(2))) length = lengths[0] as number;
      if (random(5) === 0 && may(setting, 'single')) length = 1;
      if (random(5) === 0 && may(setting, 'empty')) length = 0;
      if (own !== undefined && random(8) > 0) length = own;
      making.lengths.set(setting.path, length);

      const unique = columns.filter((column) => !may(siteOf(column), hasRecords ? 'ties' : 'repeats'));
      const echoes = unique.length > 0 ? 0 : pick([0, 0, 2, 4, 10], random);
      const items: Value[] = [];
      const isNew = (value: Value): boolean =>
        unique.every((column) => items.every((other) => cell(other, column) !== cell(value, column))) &&
        items.every((other) => !rules.keyOf || String(rules.keyOf(other)) !== String(rules.keyOf(value)));
      for (let tries = 0; items.length < length && tries < 6 * length; tries++) {
        const value = items.length > 0 && random(10) < echoes ? pick(items, random) : item.make(making);
        if (isNew(value)) items.push(value);
      }
      // Chance seldom repeats several items in one list.
      if (unique.length === 0 && !rules.keyOf && items.length > 3 && random(4) === 0) {
        const few = distinct(items).slice(0, Math.ceil((items.length - 1) / 2));
        items.splice(
          0,
          items.length,
          ...shuffled(
            items.map((_, index) => few[index % few.length] as Value),
            random,
          ),
        );
      }
      const [by] = rules.isUnordered
        ? []
        : columns.filter((at) => !may(siteOf(at), 'falls') || !may(siteOf(at), 'rises'));
      const column = by ?? (random(6) === 0 ? columns[0] : undefined);
      if (!column) return items;
      items.sort((a, b) => compare(cell(a, column), cell(b, column)));
      return (by ? may(siteOf(by), 'falls') : random(2)) ? items.reverse() : items;
    },
    see(value, note) {
      const items = value as Value[];
      const { length } = items;
      const measures = items.flatMap((each) => item.see(each, note));
      if (length > longest || (isRow && length !== lengths[0])) note(setting, 'unlike');
      if (length < 2) note(setting, length === 0 ? 'empty' : 'single');
      else if ((isFixed || (long.length === 0 && !rules.hasAnyLength)) && !long.includes(length))
        note(setting, 'length');
      if (length === 2 && !setting.isInner) note(setting, 'two');
      if (rules.keyOf && distinct(items.map(rules.keyOf)).length < length) note(setting, 'unlike');
      for (const column of groupBy(measures, ({ site }) => site.path).values()) {
        const { site } = column[0] as Measure;
        const cells = column.flatMap(({ scalar }) => scalar ?? []);
        if (cells.length > 0) {
          if (!rules.isUnordered) seeOrder(cells, siteOf(site), note, !setting.isInner);
          if (!hasRecords) seeItems(cells, setting, note, !setting.isInner);
          // Equal keys would leave the order of their records open.
          else if (new Set(cells).size < cells.length) note(site, 'ties');
        } else if (!hasRecords) {
          if (column.some((row) => row.length !== column[0]?.length)) note(setting, 'ragged');
          if (column.some((row) => row.length !== length)) note(setting, 'oblong');
        }
      }
      if (hasRecords && distinct(items).length < length) note(setting, 'ties');
      return [{ site: setting, length, members: measures.flatMap(({ scalar, members = [] }) => scalar ?? members) }];
    },
    simpler(value) {
      const items = value as Value[];
      const simplified = items.flatMap((each, index) =>
        item
          .simpler(each)
          .map((other) => items.with(index, other))
          .slice(0, 3),
      );
      return [...shorter(items), ...simplified];
    },
    reordered: (value, order) => order((value as Value[]).map((each) => item.reordered(each, order))),
  };
}

function seeOrder(cells: Scalar[], site: Site, note: Note, hasCorners: boolean): void {
  const steps = cells.slice(1).map((cell, index) => compare(cell, cells[index]));
  const [rises, falls] = [steps.includes(1), steps.includes(-1)];
  if (rises) note(site, 'rises');
  if (falls) note(site, 'falls');
  if (!hasCorners) return;
  if (rises !== falls && new Set(cells).size > 2) note(site, rises ? 'ascending' : 'descending');
  const turns = steps.slice(1).filter((step, index) => step * (steps[index] as number) < 0).length;
  if (turns > 2 && cells.length > 5) note(site, 'mixed');
}

function seeItems(cells: Scalar[], site: Site, note: Note, hasCorners: boolean): void {
  const counts = [...groupBy(cells, (cell) => cell).values()].map(({ length }) => length);
  const repeats = counts.length < cells.length;
  if (repeats) note(site, 'repeats');
  if (repeats && counts.length === 1) note(site, 'same');
  // Without this, the examples may all be the numbers up to some n, in any order or with one left out.
  if (repeats || cells.some((cell) => typeof cell !== 'number' || cell > cells.length + 1)) note(site, 'sparse');
  if (!hasCorners || cells.length < 2) return;
  if (!repeats && cells.length > 2) note(site, 'distinct');
  if (counts.length > 1 && Math.max(...counts) > 2) note(site, 'thrice');
  if (counts.filter((count) => count > 1).length > 1) note(site, 'pairs');
  if (cells.some((cell, index) => cell !== cells[index + 1] && cells.lastIndexOf(cell) > index)) note(site, 'apart');
  if (cells.every((cell) => typeof cell === 'number' && cell < 0)) note(site, 'negatives');
}
