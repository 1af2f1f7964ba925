import type { Hint } from '../wording.js';
import { drawTooNarrow, unreachableEnd } from './draws.js';
import { spacesInFreeText } from './free-spacing.js';
import { invalidInputAccepted, validInputRefused } from './input.js';
import { extraLine, linesOutOfOrder, missingLine, repeatedLine } from './lines.js';
import { spaceForTab, whiteSpace } from './spacing.js';
import { letterCase, punctuation, terminalCodes, wrongLine } from './spelling.js';
import { argumentUnchanged, nothingReturned, printedNotReturned, wrongItems, wrongType } from './values.js';

/** The first that fits names the cause. */
export const hints: Hint[] = [
  printedNotReturned,
  spaceForTab,
  whiteSpace,
  spacesInFreeText,
  letterCase,
  punctuation,
  terminalCodes,
  validInputRefused,
  invalidInputAccepted,
  drawTooNarrow,
  repeatedLine,
  extraLine,
  missingLine,
  linesOutOfOrder,
  wrongLine,
  nothingReturned,
  wrongType,
  argumentUnchanged,
  wrongItems,
  unreachableEnd,
];
