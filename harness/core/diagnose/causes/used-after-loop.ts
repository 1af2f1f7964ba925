/** The variable of a loop that always runs to its end is used afterwards, when it is just the last item. */
import { isInside } from '../../source/tree.js';
import { codeOf, lineOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const usedAfterLoop: Finder = (scene) => {
  const { walks, outline, exit } = scene;
  for (const { loop, start, last, passes, isFinished } of exit ? walks : []) {
    const name = outline.nameOf(loop.target);
    if (!name || !isFinished || passes.length < 2 || !outline.nameOf(loop.over)) continue;
    const scope = outline.scopeAt(start);
    if (outline.inside(loop.body, 'break', 'return').length > 0 || outline.settersOf(name, scope).length > 1) continue;
    const read = outline
      .readsOf(name, scope)
      .find((node) => !isInside(node, loop.node) && !outline.around(node, 'closure')[0]);
    const moment = last.ofCall.find(({ index, line }) => index > last.index && line === read?.line);
    if (moment)
      return {
        cause: {
          kind: 'used-after-loop',
          variable: operandOf(read, moment.before),
          loop: lineOf(scene, start),
          over: codeOf(loop.over),
        },
        at: moment,
      };
  }
  return undefined;
};
