import type { Hint } from '../wording.js';
import { slowRepeats, unreachableEnd, unscriptedDraw } from './draws.js';
import { spacesInFreeText } from './free-spacing.js';
import { invalidInputAccepted, validInputRefused } from './input.js';
import { extraLine, linesOutOfOrder, missingLine, repeatedLine } from './lines.js';
import { asksAgain, lastReadFindsNothing, spinsAtEnd, stillWaiting } from './reading.js';
import { spaceForTab, whiteSpace } from './spacing.js';
import { letterCase, lookAlikes, punctuation, ruleLength, terminalCodes, wrongLine } from './spelling.js';
import { wrongStream } from './streams.js';
import { textHints } from './texts.js';
import { argumentUnchanged, nothingReturned, printedNotReturned, wrongItems, wrongType } from './values.js';

/** The first that fits names the cause. */
export const hints: Record<string, Hint> = {
  spinsAtEnd,
  lastReadFindsNothing,
  slowRepeats,
  unscriptedDraw,
  printedNotReturned,
  wrongStream,
  ...textHints({ lookAlikes, spaceForTab, whiteSpace }),
  spacesInFreeText,
  ...textHints({ letterCase, ruleLength, punctuation, terminalCodes }),
  validInputRefused,
  invalidInputAccepted,
  asksAgain,
  stillWaiting,
  ...textHints({ repeatedLine, extraLine, missingLine, linesOutOfOrder, wrongLine }),
  nothingReturned,
  wrongType,
  argumentUnchanged,
  wrongItems,
  unreachableEnd,
};
