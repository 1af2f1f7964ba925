/** Tells the slips in a wrong text from the rest of what is wrong in it. */
import { diffArrays } from 'diff';

const most = { lines: 20, pieces: 200, length: 20_000 };

/** Numbers with their signs, words, and each other character. */
const piecesOf = (line: string): string[] => line.match(/(?<!-)-?\p{N}+(?:\.\p{N}+)*|[\p{L}\p{M}]+|./gsu) ?? [];
const kindOf = (piece: string): string => (/\p{N}/u.test(piece) ? '0' : /\p{L}/u.test(piece) ? 'a' : piece);

/** Both lines in parts that stand for one another: a number for a number, and a word for a word. */
function aligned(wanted: string[], got: string[]): [wanted: string, got: string][] {
  const parts: [string, string][] = [];
  let [here, there] = [0, 0];
  let gap: [string, string] | undefined;
  for (const { added, removed, count } of diffArrays(wanted.map(kindOf), got.map(kindOf))) {
    for (let done = 0; done < count; done++) {
      const [a = '', b = ''] = [added ? '' : wanted[here++], removed ? '' : got[there++]];
      if (gap && (added || removed)) parts[parts.length - 1] = [gap[0] + a, gap[1] + b];
      else parts.push([a, b]);
      gap = added || removed ? parts.at(-1) : undefined;
    }
  }
  return parts;
}

type IsSlip = (expected: string, actual: string) => boolean;

function rewordedLine(expected: string, actual: string, isSlip: IsSlip): string {
  if (expected === actual || isSlip(expected, actual)) return expected;
  const [wanted, got] = [piecesOf(expected), piecesOf(actual)];
  if (wanted.length + got.length > most.pieces) return actual;
  const parts = aligned(wanted, got);
  const own = parts.map(([, part]) => part);
  return parts.map(([a, b], at) => (a !== b && isSlip(own.with(at, a).join(''), actual) ? a : b)).join('');
}

/** The actual text with each difference put right that would be a slip if it were the only one in its line. */
export function reworded(expected: string, actual: string, isSlip: IsSlip): string {
  if (actual.length > most.length) return actual;
  const [wanted, got] = [expected.split('\n'), actual.split('\n')];
  if (wanted.length !== got.length || got.filter((line, at) => line !== wanted[at]).length > most.lines) return actual;
  return got.map((line, at) => rewordedLine(wanted[at] ?? '', line, isSlip)).join('\n');
}
