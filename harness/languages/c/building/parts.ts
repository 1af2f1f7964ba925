/** Which of the compiled files make up the program, by what each defines and needs. */
import type { Symbols } from '../debug/elf.js';

const overlap = (a: Set<string>, b: Set<string>): boolean => [...a].some((name) => b.has(name));

export interface Parts<T> {
  /** The first file, and those that it needs, directly or not. */
  needed: T[];
  /** Those that can be added without a clash. */
  spare: T[];
}

/** Where two of `others` could serve, the earlier is taken. A file with a second main is never taken. */
export function partsOf<T extends Symbols>(first: T, others: T[]): Parts<T> {
  const parts = [first];
  const isDefined = (name: string): boolean => parts.some(({ defines }) => defines.has(name));
  const left = (): T[] =>
    others.filter((other) => !parts.includes(other) && !(other.defines.has('main') && isDefined('main')));
  const fits = (other: T): boolean => !parts.some(({ owns }) => overlap(owns, other.owns));
  for (;;) {
    const wanted = new Set(parts.flatMap(({ needs }) => [...needs]).filter((name) => !isDefined(name)));
    const useful = left().filter(({ defines }) => overlap(defines, wanted));
    // A file of functions is started by the main that calls them.
    const starters = left().filter(({ defines, needs }) => defines.has('main') && overlap(needs, first.defines));
    const next = useful.find(fits) ?? useful[0] ?? starters.find(fits);
    if (!next) break;
    parts.push(next);
  }
  const needed = [...parts];
  for (const other of left()) if (!other.defines.has('main') && fits(other)) parts.push(other);
  return { needed, spare: parts.slice(needed.length) };
}
