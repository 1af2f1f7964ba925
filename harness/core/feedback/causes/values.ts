import type { ValueCause } from '../../model/cause.js';
import { listOf } from '../../support/text.js';
import { lineName } from '../faults.js';
import { code, sentenceCase, type Wordings } from './phrases.js';

export const values: Wordings<ValueCause> = {
  'argument-changed': ({ name, from, to, alias }, say) => ({
    message: `${sentenceCase(say.here)} changes the caller's ${name} from ${say.value(from)} to ${say.value(to)}${alias ? `: ${alias} is another name for it, not a copy` : ''}. Work on a copy.`,
    cause: 'changes its argument',
  }),
  'wrong-order': ({ isReversed, by }, { here }) => ({
    message: `The items are right, but ${isReversed ? 'their order is reversed' : 'their order is not'}.${by === 'set' ? ` The set on ${here} does not keep the order of its items.` : by ? ` They are sorted on ${here}.` : ''}`,
    cause: 'gives the right items in the wrong order',
  }),
  'wrong-variable': ({ returned, holder }, { here }) => ({
    message: `On ${here}, ${holder} holds the right value, but what is returned is ${code(returned)}.`,
    cause: 'has the right value, but returns another',
  }),
  'wrong-container': ({ name, made, expected }, say) => ({
    message: `${sentenceCase(say.here)} starts ${name} as ${say.type(made)}, not as ${say.type(expected)}.`,
    cause: 'builds its result in the wrong type',
  }),
  boundary: ({ test }, say) => ({
    message: `On ${say.here}, ${listOf(test.operands.map((operand) => code(operand.code)))} ${test.operands.length > 1 ? 'are both' : 'is exactly'} ${say.value(test.operands[0]?.value)}, so ${code(test.code)} is ${test.outcome}. Check what must happen when the two sides are equal.`,
    cause: 'a comparison goes the wrong way when both sides are equal',
  }),
  'never-equal': ({ left, right }, say) => ({
    message: `On ${say.here}, ${say.isOfType(left)} and ${say.isOfType(right)}, so the two are not equal.`,
    cause: 'compares values of two types',
  }),
  'wrong-part': ({ wanted, compared, holder }, say) => ({
    message: `${sentenceCase(say.here)} never finds a match. When ${holder} is ${say.value(wanted.value)}, ${wanted.code} is compared with ${code(compared.code)}, which is ${say.value(compared.value)}.`,
    cause: 'compares with the wrong part of an item',
  }),
  'nested-item': (cause, say) => ({
    message: `On ${say.here}, ${code(cause.code)} does not find ${say.value(cause.wanted)}, because it looks only at whole items of ${cause.of}, such as ${say.value(cause.holder)}.`,
    cause: 'compares with the wrong part of an item',
  }),
  'always-true': (cause, { here }) => ({
    message: `On ${here}, ${code(cause.code)} is always true: ${cause.alone} stands by itself, and counts as true. Write a whole comparison on each side.`,
    cause: 'has a condition that is always the same',
  }),
  'whole-division': ({ code: text, left, right }, { here }) => ({
    message:
      left === undefined || right === undefined
        ? `On ${here}, ${code(text)} divides two whole numbers, so the fraction is dropped. Make one of them a double first.`
        : `On ${here}, ${code(text)} divides ${left} by ${right} as whole numbers, so the answer is not ${Number((left / right).toFixed(3))}: the fraction is dropped.`,
    cause: 'drops the fraction in a division',
  }),
  'same-string': (cause, say) => ({
    message:
      cause.text === undefined
        ? `On ${say.here}, ${code(cause.code)} asks whether two strings are the same object, not whether they have the same text. Compare strings with equals.`
        : `On ${say.here}, both sides of ${code(cause.code)} are ${say.value(cause.text)}, but that asks whether they are the same object. Compare strings with equals.`,
    cause: 'compares strings with ==',
  }),
  'text-for-number': ({ operator, left, right, result }, say) => ({
    message: `On ${say.here}, ${say.value(left.value)} ${operator} ${say.value(right.value)} is ${say.value(result)}, because text is ${{ '+': 'joined, not added', '*': 'repeated, not multiplied' }[operator] ?? 'compared letter by letter'}. Convert it to a number first.`,
    cause: 'uses text where a number is meant',
  }),
  'sum-after-text': ({ terms }, say) => ({
    message: `On ${say.here}, ${listOf(terms.map(({ value }) => say.value(value)))} are each joined to the text before them, not added. Put the sum in brackets: (${terms.map((term) => term.code).join(' + ')}).`,
    cause: 'uses text where a number is meant',
  }),
  'sorted-as-text': ({ code: text, first, second }, say) => ({
    message: `On ${say.here}, ${code(text)} compares the items as text, letter by letter, so ${say.value(first)} comes before ${say.value(second)}. ${typeof first === 'string' ? 'Convert them to numbers first.' : 'To sort numbers, give it a function that compares two of them.'}`,
    cause: 'orders numbers as text',
  }),
  'leftover-enter': ({ read, earlier }, { here }) => ({
    message: `On ${here}, ${code(read)} does not wait: it takes the Enter that the read on ${lineName(earlier)} left behind. Read the rest of that line first.`,
    cause: 'a read takes a leftover Enter',
  }),
  'unused-parameter': ({ function: name, parameter }, say) => ({
    message: `Nothing in ${name} uses its parameter ${parameter.code}${parameter.value === undefined ? '' : `, which is ${say.value(parameter.value)} here`}.`,
    cause: 'never uses one of its parameters',
  }),
  'never-read': ({ name }, { here }) => ({
    message: `${sentenceCase(here)} sets ${name}, but no line ever uses it. Check that it is the variable that you mean.`,
    cause: 'sets a variable that it never uses',
  }),
};
