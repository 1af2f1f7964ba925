import type { CrashCause } from '../../model/cause.js';
import { listOf, plural } from '../../support/text.js';
import { lineName } from '../faults.js';
import { code, type Phrases, sentenceCase, type Wordings } from './phrases.js';

type Of<Kind extends CrashCause['kind']> = Extract<CrashCause, { kind: Kind }>;

function outOfRange({ access, of, index, length, loop }: Of<'index-out-of-range'>, say: Phrases): string {
  if (length === 0 && !loop) return `Here ${code(of)} is empty, so there is no ${code(access)}.`;
  const size =
    length === 0
      ? `${code(of)} is empty`
      : `${code(of)} has ${plural(length, 'item')}, so its last index is ${length - 1}`;
  const place = say.value(index.value);
  if (loop?.gives === 'shrunk')
    return `Items are taken out of ${code(of)} inside the loop on ${lineName(loop.at)}, which still counts up to the old length. When ${say.is(index)}, ${code(of)} has only ${plural(length, 'item')} left.`;
  if (loop?.gives === 'counter')
    return `The loop on ${lineName(loop.at)} goes one too far: ${index.code} reaches ${place}, but ${size}.`;
  if (loop?.gives === 'item')
    return `The loop on ${lineName(loop.at)} makes ${index.code} each item, not each index. Here ${say.is(index)}, but ${size}.`;
  // Where an index may count from the end, this one would have been in range.
  if (Number(place) < 0 && -Number(place) <= length)
    return `Here ${code(access)} asks for index ${place}, but the first index is 0.`;
  return `Here ${code(access)} asks for index ${place}, but ${Number(place) < 0 ? `${code(of)} has only ${plural(length, 'item')}` : size}.`;
}

function unknownName({ name, near, ownedBy, use, variables }: Of<'unknown-name'>): string {
  if (ownedBy) return `The variable ${name} exists only inside ${ownedBy}. Pass it as an argument, or return it.`;
  if (use === 'comparison')
    return `This line compares ${name}, which has no value yet. To give it one, write = in place of ==.`;
  const fact = use === 'call' ? `No function named ${name} is defined or imported.` : `No line gives ${name} a value.`;
  if (near) return `${fact} Did you mean ${near}?`;
  return use === 'value' && variables.length > 1 && variables.length < 7
    ? `${fact} The variables here are ${listOf(variables)}.`
    : fact;
}

function mixedTypes({ operator, left, right, isTyped }: Of<'mixed-types'>, say: Phrases): string {
  const fact = `Here ${say.isOfType(left)} and ${say.isOfType(right)}, and ${operator} cannot ${/[<>]/.test(operator) ? 'compare' : 'combine'} the two.`;
  const [a, b] = [say.type(left.value), say.type(right.value)];
  if (isTyped) return `${fact} What is typed is always text, until it is converted to a number.`;
  if (operator === '+' && a === 'a list' && b !== 'a tuple') return `${fact} To add one item, write [${right.code}].`;
  return operator === '+' && a === 'a tuple' && b !== 'a list'
    ? `${fact} A tuple of one item is written (${right.code.replace(/^\((.*)\)$/, '$1')},).`
    : fact;
}

function wrongUse({ use, operand, lengthOf }: Of<'wrong-use'>, say: Phrases): string {
  const fact = `Here ${say.isOfType(operand)}`;
  return {
    loop: `${fact}, which has no items to go through.${lengthOf ? ` For the indexes of ${lengthOf}, loop over range(${operand.code}).` : ''}`,
    extend: `${fact}, but += on a list needs another list. To add one item, use append, or write [${operand.code}].`,
    convert: `${fact}, but the call needs something that has items, such as [${operand.code}].`,
    call: `${fact}, not a function, so round brackets cannot follow it.${Array.isArray(operand.value) ? ' An index goes in square brackets.' : ''}`,
    index: `${fact}, so it has no item at any index.`,
    'as-index': `${fact}, where a whole number is needed.`,
    length: `${fact}, which has no length.`,
    change: `${fact}, which cannot be changed. Build a new one, or use a list.`,
    join: `${fact}, but join needs each item to be text. Convert them first.`,
    sum: `${fact}, but sum needs each item to be a number. Convert them first.`,
    unpack: `${fact}, which does not have one item for each name on the left.`,
  }[use];
}

export const crashes: Wordings<CrashCause> = {
  'index-out-of-range': (cause, say) => ({
    message: outOfRange(cause, say),
    cause: cause.length === 0 ? 'takes an item of something empty' : 'uses an index that is out of range',
  }),
  'missing-key': ({ of, key, keys }, say) => ({
    message: `Here ${code(of)} has no key ${say.value(key.value)}: ${keys.length > 0 ? `its keys are ${say.value(keys)}` : 'it is still empty'}.`,
    cause: 'looks up a key that is not there',
  }),
  'unknown-name': (cause) => ({ message: unknownName(cause), cause: 'uses a name that is not defined' }),
  'function-as-value': ({ name, near, hasSquareBrackets }) => ({
    message: `Here ${name} is a function, not a variable.${near ? ` Did you mean ${near}?` : hasSquareBrackets ? ` To call it, use round brackets: ${name}(…).` : ''}`,
    cause: 'uses a function as if it were a variable',
  }),
  'unset-variable': ({ name, near, setAt, bar, isOwnLoop }, say) => ({
    message: bar
      ? `${sentenceCase(lineName(setAt))} would give ${name} a value, but does not run: ${say.bar(bar)}.`
      : `${sentenceCase(say.here)} uses ${name} before any line has given it a value. ${near ? `Did you mean ${near}?` : isOwnLoop ? 'Check that it is the variable that you mean.' : 'Give it a starting value first.'}`,
    cause: 'uses a variable that has no value yet',
  }),
  'hidden-name': ({ name, setAt, hides }) => ({
    message:
      hides === 'variable'
        ? `${sentenceCase(lineName(setAt))} assigns to ${name}, which makes it a new variable of this function. To change the ${name} of the top level, name it in a global statement.`
        : `${sentenceCase(lineName(setAt))} makes ${name} a variable, which hides the function ${name}. Give the variable another name.`,
    cause: `hides a ${hides} with a variable of the same name`,
  }),
  'mixed-types': (cause, say) => ({ message: mixedTypes(cause, say), cause: 'mixes two types of value' }),
  'wrong-use': (cause, say) => ({ message: wrongUse(cause, say), cause: 'uses a value as if it had another type' }),
  'no-such-member': ({ owner, name }, say) => ({
    message: `Here ${say.isOfType(owner)}, and ${say.type(owner.value)} has no ${name}.`,
    cause: 'uses a method that the value does not have',
  }),
  'not-called': (cause, say) => ({
    message: cause.hasSquareBrackets
      ? `A method is called with round brackets, not square ones: ${cause.code}(…).`
      : `${sentenceCase(say.here)} names ${cause.code}, but does not call it. A call needs round brackets: ${cause.code}().`,
    cause: 'names a method without calling it',
  }),
  'argument-count': ({ name, given, parameters }) => ({
    message: `This call gives ${name} ${plural(given, 'argument')}, but it is defined as ${name}(${parameters.join(', ')}).`,
    cause: 'calls a function with the wrong number of arguments',
  }),
  'no-such-item': ({ call, of, item }, say) => ({
    message: item
      ? `Here ${code(call)} looks for ${say.value(item.value)}, but ${say.is(of)}, which does not hold it.`
      : `Here ${code(of.code)} is empty, so ${code(call)} has no item to give.`,
    cause: item ? 'looks for an item that is not there' : 'takes an item of something empty',
  }),
  'not-a-number': ({ call, text }, say) => ({
    message: `${text.code ? `Here ${say.is(text)}` : `What was typed is ${say.value(text.value)}`}, which ${call} cannot read as ${/int|long/i.test(call) ? 'a whole number' : 'a number'}.`,
    cause: 'converts text that is not a number',
  }),
  'zero-divisor': ({ divisor }) => ({
    message: `Here ${code(divisor)} is 0. Deal with that case before dividing by it.`,
    cause: 'divides by zero',
  }),
  'endless-recursion': ({ calls }, say) => {
    const made = calls.map(({ name, args }) => `${name}(${args.map((arg) => say.value(arg)).join(', ')})`);
    return {
      message:
        made.at(-1) === made.at(-2)
          ? `The call ${made.at(-1)} makes the very same call again, so it never comes nearer to a case that stops.`
          : `The calls go ${listOf([...made, 'so on'])}, and never reach a case that stops.`,
      cause: 'calls itself without end',
    };
  },
};
