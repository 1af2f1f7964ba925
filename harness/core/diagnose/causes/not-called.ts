/** A method is named, but the brackets that would call it are missing, or square. */
import { itemsOf } from '../evaluate.js';
import { ranIn } from '../moments.js';
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';

export const notCalled: Finder = ({ recent, outline }) => {
  for (const moment of ranIn(recent))
    for (const { of, name, node } of outline.on(moment, 'member')) {
      const owner = moment.before.valueOf(of);
      const isStatement = outline.as(node.parent, 'statement');
      const hasSquareBrackets = outline.as(node.parent, 'index')?.of === node;
      const isMethod =
        outline.language.givesNothing.includes(name) || typeof owner === 'string' || name === 'pop' || name === 'copy';
      const isPassedOn = outline
        .around(node, 'call')
        .some(({ args }) => args.includes(node) || args.includes(node.parent ?? node));
      if (
        itemsOf(owner) &&
        (isStatement || (isMethod && !isPassedOn)) &&
        (moment.kind !== 'throw' || hasSquareBrackets)
      )
        return { cause: { kind: 'not-called', code: codeOf(node), hasSquareBrackets }, at: moment };
    }
  return undefined;
};
