/** Parts in fixed places, such as the arguments of a call, and how they stand to each other. */
import type { Value } from '../../../core/model/value.js';
import type { Measure, Note, Shape } from './shape.js';

/** Its values are arrays, with a part for each of `fields`. */
export function recordShape(fields: Shape[], samples: Value[][]): Shape {
  const measuresOf = (parts: Value[], note: Note): Measure[][] =>
    fields.map((field, index) => (parts[index] === undefined ? [] : field.see(parts[index], note)));
  const measured = samples.map((parts) => measuresOf(parts, () => {}));
  // What has a length is made first, so that the rest can be made to fit it.
  const hasLength = (index: number): number =>
    Number(measured.some((measures) => measures[index]?.some(({ length }) => length !== undefined)));
  const order = [...fields.keys()].sort((a, b) => hasLength(b) - hasLength(a));
  return {
    make(making) {
      const parts: Value[] = [];
      for (const index of order) parts[index] = (fields[index] as Shape).make(making);
      return parts;
    },
    see(value, note) {
      const measures = measuresOf(value as Value[], note);
      for (const [index, own] of measures.entries())
        for (const a of own) for (const b of measures.slice(index + 1).flat()) relate(a, b, note);
      const all = measures.flat();
      const sides = all.flatMap(({ scalar }) => (typeof scalar === 'number' ? scalar : []));
      if (sides.length === 3 && all.length === 3 && 2 * Math.max(...sides) >= sides.reduce((sum, side) => sum + side))
        note((all[0] as Measure).site, 'flat');
      return all;
    },
    simpler(value) {
      const parts = value as Value[];
      return fields.flatMap((field, index) =>
        (parts[index] === undefined ? [] : field.simpler(parts[index])).flatMap((part) => {
          const changed = parts.with(index, part);
          return [changed, ...withCountsMended(parts, changed, fields, index)];
        }),
      );
    },
    reordered: (value, order) =>
      (value as Value[]).map((part, index) =>
        part === undefined ? part : (fields[index]?.reordered(part, order) ?? part),
      ),
  };
}

/** When a list gets shorter, so must a number that counts its items. It may be typed, and so be text in a list. */
function withCountsMended(before: Value[], after: Value[], fields: Shape[], index: number): Value[][] {
  const [old, now] = [before, after].map((parts) => fields[index]?.see(parts[index] as Value, () => {})[0]?.length);
  if (old === undefined || now === undefined || old === now) return [];
  const mended = (part: Value): Value => {
    if (Array.isArray(part)) return part.length === 1 ? part.map(mended) : part;
    if (typeof part === 'string') return part.replace(new RegExp(`^${old}\\b`), String(now));
    return typeof part === 'number' && part <= old && part > now ? now : part;
  };
  return [after.map((part, at) => (at === index ? part : mended(part)))];
}

function relate(a: Measure, b: Measure, note: Note): void {
  if (typeof a.scalar === 'number' && typeof b.scalar === 'number')
    note(a.site, a.scalar === b.scalar ? 'equal' : a.scalar > b.scalar ? 'above' : 'below', b.site);
  else if (a.scalar !== undefined && a.scalar === b.scalar) note(a.site, 'equal', b.site);
  if (a.length !== undefined && b.length !== undefined && a.length !== b.length) note(a.site, 'uneven', b.site);
  relateToList(a, b, note);
  relateToList(b, a, note);
}

function relateToList({ site, scalar }: Measure, list: Measure, note: Note): void {
  if (scalar === undefined || list.length === undefined) return;
  // What the solution compares with the items is no count of them.
  const isItem = site.clues?.meets.some((comparison) => list.site.clues?.meets.includes(comparison));
  if (typeof scalar === 'number' && !isItem) {
    note(site, scalar === list.length ? 'whole' : 'miscounts', list.site);
    if (scalar < 0 || scalar > list.length || !Number.isInteger(scalar)) note(site, 'exceeds', list.site);
  }
  const members = (list.members ?? []).filter((member) => typeof member === typeof scalar);
  // A word is no letter of another.
  if (members.length === 0 || (list.scalar !== undefined && String(scalar).length > 1)) return;
  const at = members.indexOf(scalar);
  note(site, at < 0 ? 'absent' : 'present', list.site);
  if (members.length < 2 || members.length !== list.length) return;
  if (at >= 0) {
    note(site, at === 0 ? 'first' : at === members.length - 1 ? 'last' : 'inner', list.site);
    if (members.lastIndexOf(scalar) > at) note(site, 'twice', list.site);
  } else if (typeof scalar === 'number') {
    const lower = members.filter((member) => Number(member) < scalar).length;
    note(site, lower === 0 ? 'lowest' : lower === members.length ? 'highest' : 'between', list.site);
  }
}
