/** Text that differs from what is expected, with the statements that printed it. */
import { lastRun } from '../../../grade/verdict.js';
import { calleesOf } from '../../../model/assignment.js';
import { type Finding, gravest, type JudgedRun } from '../../../model/finding.js';
import type { Location } from '../../../model/location.js';
import type { TreeNode } from '../../../source/tree.js';
import { turnOf } from '../../locate.js';
import type { Scene, ShownCase } from '../../scene.js';

export interface Piece {
  text: string;
  at: Location;
}

export interface Printout {
  expected: string;
  actual: string;
  /** All of `actual`, in order. */
  pieces: Piece[];
}

const longest = 20_000;

export const wordsIn = (text: string): string[] => text.match(/\S+/g) ?? [];
/** Spacing is left aside, since a slip in it is often there too. */
export const isAlike = (a: string, b: string): boolean => wordsIn(a).join(' ') === wordsIn(b).join(' ');
export const isSameLine = (a: Location, b: Location): boolean => a.file === b.file && a.line === b.line;
export const textOfAll = (pieces: Piece[]): string => pieces.map(({ text }) => text).join('');

export function printoutOf({ finding, run }: { finding: Finding | undefined; run: JudgedRun }): Printout | undefined {
  const turn = finding?.kind === 'output' && turnOf(finding, run);
  if (finding?.kind !== 'output' || !turn || turn.printed.length + finding.expected.length > longest) return undefined;
  const { printed, sources } = turn;
  const pieces = sources.flatMap(({ offset, at }, index) =>
    at ? { text: printed.slice(offset, sources[index + 1]?.offset), at: { file: at.file, line: at.line } } : [],
  );
  return textOfAll(pieces) === printed ? { expected: finding.expected, actual: printed, pieces } : undefined;
}

/** The shown cases that call the same function as this one, or that run the whole program too. */
export const alikeCases = ({ shown, item }: Scene): ShownCase[] =>
  shown.filter((other) => calleesOf(other.item).at(-1) === calleesOf(item).at(-1));

/** One for each of those whose text is wrong, slips too. */
export const allPrintouts = (scene: Scene): Printout[] =>
  alikeCases(scene).flatMap(({ verdict }) => {
    const run = lastRun(verdict);
    return printoutOf({ finding: gravest(run.findings), run }) ?? [];
  });

export function pieceAt({ pieces }: Printout, offset: number): Piece | undefined {
  let left = offset;
  return pieces.find(({ text }) => {
    left -= text.length;
    return left < 0;
  });
}

/** The first word that differs. Either side may have ended by then. */
export function firstWrongWord(printout: Printout): {
  wanted?: string | undefined;
  got?: string | undefined;
  piece?: Piece | undefined;
} {
  const [wanted, got] = [wordsIn(printout.expected), [...printout.actual.matchAll(/\S+/g)]];
  const index = (wanted.length > got.length ? wanted : got).findIndex((_, at) => wanted[at] !== got[at]?.[0]);
  return { wanted: wanted[index], got: got[index]?.[0], piece: pieceAt(printout, got[index]?.index ?? Infinity) };
}

/** A node of the statement that begins on this line. */
export const nodeAt = ({ outline }: Scene, at: Location): TreeNode | undefined =>
  outline.on(at, 'statement', 'return').at(-1)?.node;

/** The texts that are written out in that statement. */
export function textsAt(scene: Scene, at: Location): string[] {
  const last = nodeAt(scene, at)?.lastLine ?? at.line;
  const { literals = [] } = scene.outline.files.find(({ path }) => path === at.file) ?? {};
  return literals.flatMap(({ value, line }) =>
    typeof value === 'string' && at.line <= line && line <= last ? value : [],
  );
}
