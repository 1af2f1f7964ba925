import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';
import { pieceAt, printoutOf } from './printout.js';

const numbers = /-?\d+(?:\.\d+)?/g;
const decimalsOf = (number: string): number => number.split('.')[1]?.length ?? 0;

/** A whole number that stands for one with a fraction is more likely a wrong value than a rounded one. */
function isSameValue(actual: string, expected: string): boolean {
  const decimals = Math.min(decimalsOf(actual), decimalsOf(expected));
  if (decimalsOf(actual) === decimalsOf(expected) || decimalsOf(actual) === 0)
    return Number(actual) === Number(expected);
  return Math.abs(Number(actual) - Number(expected)) <= 0.5 * 10 ** -decimals + 1e-9;
}

export const numberFormat: Finder = (scene) => {
  const printout = printoutOf(scene);
  if (!printout) return undefined;
  const got = [...printout.actual.matchAll(numbers)];
  const wanted = printout.expected.match(numbers) ?? [];
  const wrong = got.findIndex(([number], index) => number !== wanted[index]);
  const [actual, expected] = [got[wrong], wanted[wrong]];
  if (!actual || !expected || got.length !== wanted.length) return undefined;
  if (!got.every(([number], index) => isSameValue(number, wanted[index] as string))) return undefined;
  const piece = pieceAt(printout, actual.index);
  return (
    piece && {
      cause: {
        kind: 'number-format',
        at: lineOf(scene, piece.at),
        actual: actual[0].slice(0, 40),
        expected: expected.slice(0, 40),
      },
      at: piece.at,
    }
  );
};
