import { alwaysAMember } from './always-a-member.js';
import { alwaysTrue } from './always-true.js';
import { argumentChanged } from './argument-changed.js';
import { argumentCount } from './argument-count.js';
import { boundary } from './boundary.js';
import { changedWhileWalked, removedWhileCounted } from './changed-while-walked.js';
import { failedRead } from './compiled/failed-read.js';
import { filledAfterEnd, noTestForEnd } from './compiled/no-test-for-end.js';
import { typedDivision } from './compiled/typed-division.js';
import { unbeatenStart } from './compiled/unbeaten-start.js';
import { unchangingTest } from './compiled/unchanging-test.js';
import { unendedString } from './compiled/unended-string.js';
import { warned } from './compiled/warning.js';
import { conditionUnchanged } from './condition-unchanged.js';
import { decidesEarly } from './decides-early.js';
import { endlessRecursion } from './endless-recursion.js';
import { fellOffEnd } from './fell-off-end.js';
import type { Finder } from './finder.js';
import { firstPass } from './first-pass.js';
import { functionAsValue } from './function-as-value.js';
import { givesNothing } from './gives-nothing.js';
import { hiddenName } from './hidden-name.js';
import { indexForItem } from './index-for-item.js';
import { indexOutOfRange } from './index-out-of-range.js';
import { leftoverEnter } from './leftover-enter.js';
import { loopBounds } from './loop-bounds.js';
import { missingKey } from './missing-key.js';
import { mixedTypes } from './mixed-types.js';
import { nestedItem } from './nested-item.js';
import { neverEqual } from './never-equal.js';
import { neverRead } from './never-read.js';
import { neverReset } from './never-reset.js';
import { neverUpdated } from './never-updated.js';
import { noPass } from './no-pass.js';
import { noSuchItem } from './no-such-item.js';
import { noSuchMember } from './no-such-member.js';
import { notANumber } from './not-a-number.js';
import { notCalled } from './not-called.js';
import { doesNothing } from './printed/does-nothing.js';
import { needlessPrint } from './printed/needless-print.js';
import { numberFormat } from './printed/number-format.js';
import { printedOutOfOrder } from './printed/out-of-order.js';
import { printingLoop } from './printed/printing-loop.js';
import { slashForNewline } from './printed/slash-for-newline.js';
import { unaskedText } from './printed/unasked-text.js';
import { wrongBranch } from './printed/wrong-branch.js';
import { resetInLoop } from './reset-in-loop.js';
import { resultDropped } from './result-dropped.js';
import { sameString, stringsByIdentity } from './same-string.js';
import { sortedAsText } from './sorted-as-text.js';
import { sumAfterText } from './sum-after-text.js';
import { textForNumber } from './text-for-number.js';
import { unknownName } from './unknown-name.js';
import { unsetTotal, unsetVariable } from './unset-variable.js';
import { unusedParameter } from './unused-parameter.js';
import { usedAfterLoop } from './used-after-loop.js';
import { wholeDivision } from './whole-division.js';
import { wrongContainer } from './wrong-container.js';
import { wrongItem } from './wrong-item.js';
import { wrongOrder } from './wrong-order.js';
import { wrongPart } from './wrong-part.js';
import { wrongRemoval } from './wrong-removal.js';
import { wrongUse } from './wrong-use.js';
import { wrongVariable } from './wrong-variable.js';
import { onlyDivisor, zeroDivisor } from './zero-divisor.js';

/** The first that fits is the cause, so those with the firmest evidence come first. */
export const causes: Finder[] = [
  leftoverEnter,
  neverEqual,
  notCalled,
  givesNothing,
  hiddenName,
  unsetVariable,
  unsetTotal,
  unknownName,
  functionAsValue,
  conditionUnchanged,
  indexOutOfRange,
  missingKey,
  mixedTypes,
  wrongUse,
  noSuchMember,
  argumentCount,
  noSuchItem,
  notANumber,
  zeroDivisor,
  onlyDivisor,
  endlessRecursion,
  argumentChanged,
  sameString,
  indexForItem,
  sumAfterText,
  textForNumber,
  wholeDivision,
  alwaysTrue,
  alwaysAMember,
  wrongPart,
  nestedItem,
  boundary,
  wrongVariable,
  firstPass,
  decidesEarly,
  resetInLoop,
  wrongRemoval,
  changedWhileWalked,
  removedWhileCounted,
  loopBounds,
  fellOffEnd,
  resultDropped,
  stringsByIdentity,
  sortedAsText,
  wrongContainer,
  neverReset,
  neverRead,
  usedAfterLoop,
  neverUpdated,
  noPass,
  wrongOrder,
  unusedParameter,
  wrongItem,
  // These need no trace.
  warned,
  noTestForEnd,
  failedRead,
  unendedString,
  unchangingTest,
  typedDivision,
  unbeatenStart,
  doesNothing,
  slashForNewline,
  unaskedText,
  numberFormat,
  printingLoop,
  needlessPrint,
  printedOutOfOrder,
  filledAfterEnd,
  wrongBranch,
];
