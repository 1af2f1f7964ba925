import { lineOf } from '../../quote.js';
import { isUntraceable } from '../../scene.js';
import type { Finder } from '../finder.js';
import { firstWrongWord, isSameLine, nodeAt, printoutOf, textsAt, wordsIn } from './printout.js';

/** One statement alone has the text that is due, and a condition stands in its way. A trace tells more than this. */
export const wrongBranch: Finder = (scene) => {
  const printout = isUntraceable(scene) ? printoutOf(scene) : undefined;
  const { wanted = '', piece } = printout ? firstWrongWord(printout) : {};
  if (!printout || !/\p{L}{2}/u.test(wanted)) return undefined;
  const holders = scene.outline.files.flatMap(({ path, literals }) =>
    literals.flatMap(({ value, line }) =>
      typeof value === 'string' && wordsIn(value)[0] === wanted && printout.expected.includes(value.trim())
        ? { text: value.trim(), at: { file: path, line } }
        : [],
    ),
  );
  const [holder, another] = holders;
  if (!holder || another) return undefined;
  const { at, text } = holder;
  const hasRun = printout.pieces.some((other) => isSameLine(other.at, at));
  // Both texts may be on one line, with the choice between them.
  const isChosenHere =
    piece && isSameLine(piece.at, at) && textsAt(scene, at).some((other) => other.trim() === piece.text.trim());
  const line = isChosenHere
    ? at.line
    : hasRun
      ? undefined
      : scene.outline.around(nodeAt(scene, at), 'if')[0]?.node.line;
  if (line === undefined) return undefined;
  const test = lineOf(scene, { ...at, line });
  return { cause: { kind: 'wrong-branch', at: lineOf(scene, at), test, text: text.slice(0, 100) }, near: test };
};
