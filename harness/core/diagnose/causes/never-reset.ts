/** A flag or a count that an inner loop works out for each pass of an outer one is set up only once, before both. */
import { isInside } from '../../source/tree.js';
import { isEqual } from '../evaluate.js';
import { lastSetting } from '../moments.js';
import { lineOf } from '../quote.js';
import type { Finder } from './finder.js';

export const neverReset: Finder = (scene) => {
  const { walks, outline, crash } = scene;
  for (const { loop, passes, start } of crash ? [] : walks)
    for (const name of Object.keys(start.before.variables)) {
      const set = lastSetting(name, start, outline);
      if (!set || !outline.isConstant(set.assign.value) || set.assign.operator) continue;
      const changes = outline.settersOf(name, loop.body);
      const [inner] = outline.around(changes[0]?.node, 'loop');
      if (!inner || inner === loop || !changes.every(({ node }) => isInside(node, inner.node))) continue;
      const reads = outline
        .readsOf(name, outline.scopeAt(start))
        .filter((read) => !changes.some(({ node }) => isInside(read, node)));
      const isUsedOnEachPass =
        reads.length > 0 && reads.every((read) => isInside(read, loop.node) && read.line > inner.node.lastLine);
      const first = set.moment.variables[name]?.value;
      const kept = passes.map(([head]) => head?.variables[name]?.value).find((value) => !isEqual(value, first));
      if (isUsedOnEachPass && kept !== undefined)
        return { cause: { kind: 'never-reset', name, loop: lineOf(scene, start), kept }, at: set.moment };
    }
  return undefined;
};
