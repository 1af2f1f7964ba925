import { lineOf } from '../../quote.js';
import type { Scene } from '../../scene.js';
import type { Finder } from '../finder.js';
import { alikeCases, allPrintouts, firstWrongWord, isAlike, nodeAt, printoutOf, textsAt } from './printout.js';

const lettersIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
/** The fixed parts of a text that may be a format. */
const partsIn = (text: string): string[] =>
  text.split(/%[-+ #\d.]*(?:ll?|h|z|L)?[a-zA-Z]|\{[^}]*\}|\n/).flatMap((part) => part.trim() || []);

function expectedWords(scene: Scene): Set<string> {
  const turns = scene.shown.flatMap(({ item }) => item.scripts).flatMap((script) => script.turns);
  return new Set(
    lettersIn(JSON.stringify([turns, allPrintouts(scene).map(({ expected }) => expected)]).replaceAll('\\n', ' ')),
  );
}

/** Words that may only be in the wrong branch are no cause: they must be printed whatever happens, or be all that is wrong. */
export const unaskedText: Finder = (scene) => {
  const printout = printoutOf(scene);
  const piece = printout && firstWrongWord(printout).piece;
  if (!printout || !piece) return undefined;
  const asked = expectedWords(scene);
  const isUnasked = (part: string): boolean => {
    const words = lettersIn(part);
    return words.filter((word) => !asked.has(word)).length > words.length / 2;
  };
  const unaskedIn = ({ at, text }: typeof piece): string[] =>
    textsAt(scene, at)
      .flatMap(partsIn)
      .filter((part) => text.includes(part) && isUnasked(part));
  const [text] = unaskedIn(piece);
  if (text === undefined) return undefined;
  const without = (own: typeof piece): string => {
    let rest = own.text;
    for (const part of unaskedIn(own)) rest = rest.replaceAll(part, ' ');
    return rest;
  };
  const isLabel = without(piece).trim() !== '' && isAlike(printout.pieces.map(without).join(''), printout.expected);
  const node = nodeAt(scene, piece.at);
  const isInEveryRun = alikeCases(scene).every(({ verdict }) =>
    verdict.runs.every(({ recording }) => recording.turns.some(({ printed }) => printed.includes(text))),
  );
  // Where other words are wanted in their place, the message on the wrong line says more.
  const isInPlaceOfWords = lettersIn(printout.expected).some((word) => !lettersIn(printout.actual).includes(word));
  const isUnconditional =
    node && scene.outline.around(node, 'if').length === 0 && textsAt(scene, piece.at).length === 1;
  if (!isLabel && !(isInEveryRun && isUnconditional && !isInPlaceOfWords)) return undefined;
  return { cause: { kind: 'unasked-text', at: lineOf(scene, piece.at), text: text.slice(0, 100) }, at: piece.at };
};
