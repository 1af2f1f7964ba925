/** An item is asked of a collection that is empty, or that does not hold it. */
import { combine } from '../evaluate.js';
import { codeOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const noSuchItem: Finder = ({ crash, outline }) => {
  if (crash?.mishap.is !== 'empty' && crash?.mishap.is !== 'absent-item') return undefined;
  const { before } = crash.moment;
  for (const { name, of, args, node } of outline.on(crash.moment, 'call').toReversed()) {
    const [holder, item] = [operandOf(of ?? args[0], before), operandOf(args[0], before)];
    const isEmpty = ['max', 'min', 'pop', 'reduce'].includes(name) && before.lengthOf(of ?? args[0]) === 0;
    const lacks = ['remove', 'index'].includes(name) && combine('in', item.value, holder.value) === false;
    if (crash.mishap.is === 'empty' ? isEmpty : lacks)
      return {
        cause: { kind: 'no-such-item', call: codeOf(node), of: holder, item: lacks ? item : undefined },
        at: crash.moment,
      };
  }
  return undefined;
};
