import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';
import { allPrintouts, isSameLine, nodeAt, type Printout, printoutOf } from './printout.js';

type Problem = 'early' | 'late' | 'long' | 'short' | 'every-pass';

const linesIn = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
const same = (a: string[], b: string[]): boolean => a.join('\n') === b.join('\n');

/** Each problem that would give this output, with the line that shows it. */
function problemsIn({ expected, actual }: Printout): Partial<Record<Problem, string | undefined>> {
  const [wanted, got] = [linesIn(expected), linesIn(actual)];
  return {
    ...(same(got.slice(1), wanted) && { early: got[0] }),
    ...(same(got, wanted.slice(1)) && { late: wanted[0] }),
    ...(same(got.slice(0, -1), wanted) && { long: got.at(-1) }),
    ...(same(got, wanted.slice(0, -1)) && { short: wanted.at(-1) }),
    ...(got.length > wanted.length && same(got.slice(-wanted.length), wanted) && { 'every-pass': got[0] }),
  };
}

/** Whether there are three lines or more, that differ only in numbers which go up or down in equal steps. */
function isSeries(lines: string[]): boolean {
  const number = /-?\d+/g;
  const rows = lines.map((line) => (line.match(number) ?? []).map(Number));
  const steps = rows.slice(1).map((row, index) => row.map((value, at) => value - (rows[index]?.[at] ?? 0)).join());
  const shapes = lines.map((line) => line.replace(number, '0'));
  return new Set(lines).size > 2 && new Set(shapes).size === 1 && new Set(steps).size === 1;
}

/** All the output comes from one loop, and every case that fails does so in the same way. */
export const printingLoop: Finder = (scene) => {
  const printout = printoutOf(scene);
  const [first] = printout?.pieces ?? [];
  if (!printout || !first) return undefined;
  const loopOf = ({ at }: typeof first) => scene.outline.around(nodeAt(scene, at), 'loop').at(-1)?.node;
  const loop = loopOf(first);
  if (!loop || !printout.pieces.every((piece) => isSameLine(piece.at, first.at) || loopOf(piece) === loop))
    return undefined;
  const all = allPrintouts(scene).filter(({ expected, actual }) => !same(linesIn(expected), linesIn(actual)));
  const own = problemsIn(printout);
  const lengths = new Set(all.map(({ expected }) => linesIn(expected).length));
  // A loop that should print on each pass has more to print for some inputs than for others, or it counts.
  const [wanted, got] = [linesIn(printout.expected), linesIn(printout.actual)];
  const isUnguarded = scene.outline.around(nodeAt(scene, first.at), 'if', 'loop')[0]?.is === 'loop';
  const counts = isUnguarded && wanted.length > 1 && isSeries(wanted.length > got.length ? wanted : got);
  const fitting: Problem[] = lengths.size > 1 || counts ? ['early', 'late', 'long', 'short'] : ['every-pass'];
  const [problem, another] = fitting.filter((name) => own[name] && all.every((other) => problemsIn(other)[name]));
  if (!problem || another || (all.length < 2 && !counts)) return undefined;
  const at = problem === 'every-pass' ? first.at : { ...first.at, line: loop.line };
  return {
    cause: { kind: 'printing-loop', at: lineOf(scene, at), problem, text: (own[problem] ?? '').slice(0, 100) },
    near: at,
  };
};
