/** A total is given its first value inside the loop that builds it up, though it is only used afterwards. */
import { isInside } from '../../source/tree.js';
import { isEqual } from '../evaluate.js';
import { lineOf } from '../quote.js';
import type { Finder } from './finder.js';

export const resetInLoop: Finder = (scene) => {
  const { walks, outline, crash } = scene;
  for (const { loop, passes, start } of crash ? [] : walks)
    for (const moment of passes.slice(1).flat()) {
      const [assign] = outline.on(moment, 'assign');
      const name = outline.nameOf(assign?.target);
      if (!assign || !name || assign.operator || !outline.isConstant(assign.value)) continue;
      if (outline.around(assign.node, 'if', 'loop')[0] !== loop) continue;
      const [lost, to] = [moment.before.valueOf(assign.target), moment.after.valueOf(assign.target)];
      if (lost === undefined || to === undefined || isEqual(lost, to)) continue;
      const updates = outline.updatesOf(name, loop.body);
      const reads = outline
        .readsOf(name, outline.scopeAt(moment))
        .filter((read) => !updates.some(({ node }) => isInside(read, node)));
      const isUsedAfter = reads.some(({ line }) => line > loop.node.lastLine);
      // A test against the best so far is part of building it up.
      const changes = [...updates, ...outline.settersOf(name, loop.body)];
      const isUsedWithin = reads
        .filter((read) => isInside(read, loop.node))
        .map((read) => outline.around(read, 'if')[0])
        .some((test) => !test || !changes.some(({ node }) => isInside(node, test.node)));
      if (isUsedAfter && !isUsedWithin)
        return { cause: { kind: 'reset-in-loop', name, loop: lineOf(scene, start), lost, to }, at: moment };
    }
  return undefined;
};
