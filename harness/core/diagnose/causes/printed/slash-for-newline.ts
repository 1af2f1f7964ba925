import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';
import { firstWrongWord, printoutOf, textsAt } from './printout.js';

export const slashForNewline: Finder = (scene) => {
  const printout = printoutOf(scene);
  const { wanted = '', got, piece } = printout ? firstWrongWord(printout) : {};
  if (!piece || !got?.startsWith(`${wanted}/n`) || !textsAt(scene, piece.at).some((text) => text.includes('/n')))
    return undefined;
  return { cause: { kind: 'slash-for-newline', at: lineOf(scene, piece.at) }, at: piece.at };
};
