import type { Location } from '../../../model/location.js';
import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';
import {
  alikeCases,
  allPrintouts,
  isAlike,
  isSameLine,
  nodeAt,
  type Printout,
  printoutOf,
  textOfAll,
} from './printout.js';

const mostStatements = 20;

const isRightWithout = ({ pieces, expected }: Printout, at: Location): boolean =>
  isAlike(textOfAll(pieces.filter((piece) => !isSameLine(piece.at, at))), expected);

export const needlessPrint: Finder = (scene) => {
  const printout = printoutOf(scene);
  // Where nothing is due, any print would fit, though its value is what is wrong.
  if (!printout?.expected.trim() || isAlike(printout.actual, printout.expected)) return undefined;
  const places = [...new Map(printout.pieces.map(({ at }) => [`${at.file}:${at.line}`, at])).values()];
  const [at, another] = places.slice(0, mostStatements).filter((place) => isRightWithout(printout, place));
  const node = at && nodeAt(scene, at);
  if (!at || another || !node) return undefined;
  const [choice] = scene.outline.around(node, 'if');
  const test = choice && lineOf(scene, { ...at, line: choice.node.line });
  const isNeverWanted =
    !choice &&
    alikeCases(scene).length > 1 &&
    allPrintouts(scene).filter((other) => isRightWithout(other, at)).length === alikeCases(scene).length;
  return {
    cause: { kind: 'needless-print', at: lineOf(scene, at), test },
    ...(isNeverWanted ? { at } : { near: test ?? at }),
  };
};
