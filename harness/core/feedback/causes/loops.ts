import type { LoopCause, Operand } from '../../model/cause.js';
import { listOf } from '../../support/text.js';
import { lineName } from '../faults.js';
import { code, type Phrases, sentenceCase, type Wordings } from './phrases.js';

const leftOut = (counter: Operand, missed: Operand, say: Phrases): string =>
  missed.code === counter.code
    ? `${say.value(missed.value)} is left out`
    : `it never looks at ${missed.code}${missed.value === undefined ? '' : `, which is ${say.value(missed.value)}`}`;

export const loops: Wordings<LoopCause> = {
  'first-pass': ({ loop, by, first, items }, say) => ({
    message: `The loop on ${lineName(loop)} never gets past ${items ? `the first of its ${items} passes` : 'its first pass'}${first?.value === undefined ? '' : `, where ${say.is(first)}`}: every way through it ends in a ${by}.`,
    cause: 'leaves a loop on its first pass',
  }),
  'stops-short': ({ counter, missed }, say) => ({
    message: `The loop on ${say.here} stops after ${say.is(counter)}, so ${leftOut(counter, missed, say)}.`,
    cause: 'a loop stops one short',
  }),
  'starts-late': ({ counter, missed }, say) => ({
    message: `${sentenceCase(say.here)} starts ${counter.code} at ${say.value(counter.value)}, so ${leftOut(counter, missed, say).replace(/^it /, 'the loop ')}.`,
    cause: 'a loop starts one late',
  }),
  'one-pass-too-many': ({ counter }, say) => ({
    message: `The result is right until the last pass of the loop on ${say.here}, where ${say.is(counter)}. That is one pass too many.`,
    cause: 'a loop makes one pass too many',
  }),
  'reset-in-loop': ({ name, loop, lost, to }, say) => ({
    message: `${sentenceCase(say.here)} is inside the loop on ${lineName(loop)}, so each pass sets ${name} back to ${say.value(to)}. On one pass, that throws away ${say.value(lost)}.`,
    cause: 'starts a total again inside its loop',
  }),
  'never-reset': ({ name, loop, kept }, say) => ({
    message: `${sentenceCase(say.here)} sets ${name} only once, before the loop on ${lineName(loop)}. So a later pass starts with the ${say.value(kept)} that an earlier one left in it.`,
    cause: 'does not start a variable again for each pass',
  }),
  'changed-while-walked': ({ name, loop, from, to, grew }, say) => ({
    message: `${sentenceCase(say.here)} changes ${name}${from && to ? ` from ${say.value(from)} to ${say.value(to)}` : ''} while the loop on ${lineName(loop)} is going through it, so the loop ${grew ? 'also meets what is added' : 'loses its place'}. Loop over a copy, or build a new one.`,
    cause: 'changes a list while it loops over it',
  }),
  'index-for-item': ({ name, of, loop }, { here }) => ({
    message: `The loop on ${lineName(loop)} makes ${name} each index of ${of}, not each item. ${sentenceCase(here)} uses ${name} itself, where it needs the item at that index.`,
    cause: 'uses an index in place of its item',
  }),
  'used-after-loop': ({ variable, loop, over }, say) => ({
    message: `${sentenceCase(say.here)} uses ${variable.code} after the loop on ${lineName(loop)} has ended, when it is just the last item of ${over}, here ${say.value(variable.value)}.`,
    cause: "uses a loop's variable after the loop",
  }),
  'always-a-member': (cause, { here }) => ({
    message: `On ${here}, ${code(cause.code)} is always ${cause.outcome}, because the loop takes each ${cause.item} from ${cause.of} itself.`,
    cause: 'has a condition that is always the same',
  }),
  'condition-unchanged': ({ code: text, operands, passes }, say) => ({
    message: `Nothing in the loop on ${say.here} changes ${listOf([...new Set(operands.map((operand) => operand.code))], 'or')}, so ${code(text)} stays true${passes ? `, and the loop goes on until pass ${passes} crashes` : ''}.`,
    cause: 'has a loop whose condition never changes',
  }),
  'no-pass': ({ bar, test, returned, by }, say) => ({
    message: `Here ${test ? `${say.test(test)}, so the loop makes no pass` : say.bar(bar)}. Then ${lineName(by)} returns ${code(returned.code)}.`,
    cause: 'is wrong when its loop makes no pass',
  }),
  'decides-early': ({ name, test, loop, passes, items }, { here }) => ({
    message: `The test ${code(test.code)} on ${here} is inside the loop on ${lineName(loop)}, so it decides on pass ${passes} of ${items}, before ${name} is complete.`,
    cause: 'decides before its loop has finished counting',
  }),
  'wrong-removal': ({ name, from, index }, say) => ({
    message: `When ${name} is ${say.value(from)}, ${say.here} takes out the ${say.value(from[index])} at index ${index}, which must stay.`,
    cause: 'takes out the wrong item',
  }),
  'item-skipped': ({ name, item, test }, say) => ({
    message: `The item ${say.value(item)} is not added to ${name}, because ${say.test(test)}.`,
    cause: 'leaves an item out',
  }),
  'wrong-item': ({ name, item, due, added, test, stop }, say) => {
    const state = due === undefined ? 'which is already complete' : `where ${say.value(due)} must come next`;
    const reason = test
      ? ` It runs because ${say.test(test)}.`
      : stop
        ? ` The test on ${lineName(stop)} has not stopped the loop by then.`
        : '';
    return {
      message: `${sentenceCase(lineName(added))} adds ${say.value(item)} to ${name}, ${state}.${reason}`,
      cause: due === undefined ? 'adds items after the last one' : 'adds a wrong item',
    };
  },
  'never-updated': ({ variable, update, bar }, say) => ({
    message: `${sentenceCase(lineName(update))} never runs, so ${variable.code} is still ${say.value(variable.value)}: ${say.bar(bar)}.`,
    cause: 'returns its starting value',
  }),
};
