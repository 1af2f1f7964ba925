import type { NothingCause } from '../../model/cause.js';
import { lineName } from '../faults.js';
import { code, sentenceCase, type Wordings } from './phrases.js';

export const nothing: Wordings<NothingCause> = {
  'gives-nothing': ({ call, changes, holder }, { words, here }) => ({
    message: `On ${here}, ${code(call)} ${changes ? `changes ${changes} itself and ` : ''}gives back nothing (${words.undefined ?? words.null})${holder ? `, and that is what ${holder} is set to` : ''}.${changes ? ` Call it on a line of its own, and then use ${changes}.` : ''}`,
    cause: 'uses the result of a call that has none',
  }),
  'no-return': ({ function: name, answer, prints }) => ({
    message: `There is no return with a value in ${name}${prints ? ', and printing a value does not return it' : ''}.${answer ? ` At its end, ${answer} holds the right value.` : ''}`,
    cause: 'has no return',
  }),
  'fell-off-end': ({ function: name, bar, loop }, say) => {
    const loopEnds = loop && `the loop on ${lineName(loop)} ends without returning`;
    const reason =
      bar && 'test' in bar && loopEnds ? `${loopEnds}, since ${say.bar(bar)}` : bar ? say.bar(bar) : loopEnds;
    return {
      message: reason
        ? `Here ${reason}. After that, ${name} reaches its end with no return.`
        : `After ${say.here}, ${name} reaches its end with no return.`,
      cause: 'reaches its end without a return',
    };
  },
  'return-in-loop': ({ loop }, { here }) => ({
    message: `The return on ${here} is inside the loop on ${lineName(loop)}. Here the loop makes no pass, so the return never runs.`,
    cause: 'returns inside a loop, not after it',
  }),
  'bare-return': ({ function: name }, { here }) => ({
    message: `The return on ${here} ends ${name}, but has no value after it.`,
    cause: 'returns without a value',
  }),
  'result-dropped': (cause, { here }) => ({
    message: `${sentenceCase(here)} works out ${code(cause.code)}, but neither keeps nor returns the result.`,
    cause: 'throws a result away',
  }),
};
