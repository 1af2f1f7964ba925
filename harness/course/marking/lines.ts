/** Finds the lines of one text in another. Indentation does not count. */
import { diffArrays } from 'diff';
import { groupBy } from '../../core/support/lists.js';
import type { Line } from './shapes.js';

interface Text {
  path: string;
  text: string;
}

/** A diff takes time by the square of this. */
const mostEdits = 2000;

export const linesOf = (text: string): string[] => text.replace(/\n$/, '').split('\n');
const trimmed = (text: string): string[] => linesOf(text).map((line) => line.trim());

/** For the number of each line of `before` that is still there, its number in `after`. */
export function keptLines(before: string, after: string): Map<number, number> {
  const [old, now] = [before, after].map((text) =>
    trimmed(text).flatMap((code, index) => (code ? { code, line: index + 1 } : [])),
  ) as [Numbered[], Numbered[]];
  const [oldAlike, nowAlike] = [old, now].map((lines) => groupBy(lines, ({ code }) => code));
  const isUnique = ({ code }: Numbered): boolean =>
    oldAlike?.get(code)?.length === 1 && nowAlike?.get(code)?.length === 1;
  const kept = new Map<number, number>();
  let [from, to] = [0, 0];
  const codes = (lines: Numbered[]): string[] => lines.map(({ code }) => code);
  for (const { added, removed, count } of diffArrays(codes(old), codes(now), { maxEditLength: mostEdits }) ?? []) {
    const run = added || removed ? [] : old.slice(from, from + count);
    // A lone `else:` or `}` that the two have in common need not be the same one.
    if (run.length > 2 || run.some(isUnique))
      for (const [index, { line }] of run.entries()) kept.set(line, (now[to + index] as Numbered).line);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return kept;
}

interface Numbered {
  code: string;
  line: number;
}

/** Where a line of the `before` files is in `after`: in its place among its neighbours, or else the only one with its text. */
export function follow({ file, line }: Line, before: Text[], after: Text[]): Line | undefined {
  const old = before.find(({ path }) => path === file);
  const now = after.find(({ path }) => path === file);
  if (!old) return undefined;
  const kept = old.text === now?.text ? line : now && keptLines(old.text, now.text).get(line);
  if (kept) return { file, line: kept };
  const code = trimmed(old.text)[line - 1];
  const placesIn = (files: Text[]): Line[] =>
    files.flatMap(({ path, text }) =>
      trimmed(text).flatMap((other, index) => (other === code ? { file: path, line: index + 1 } : [])),
    );
  const places = placesIn(after);
  return /[\p{L}\d]/u.test(code ?? '') && places.length === 1 && placesIn(before).length === 1 ? places[0] : undefined;
}
