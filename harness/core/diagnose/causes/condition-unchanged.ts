/** A loop went on until something in it crashed, and nothing in it changes its condition. */
import { codeOf, lineOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const conditionUnchanged: Finder = (scene) => {
  const { crash, walks, outline } = scene;
  for (const { loop, passes, start } of walks.filter(({ last }) => last === crash?.moment)) {
    const names = outline.inside(loop.condition, 'name');
    const isFixed = names.every(
      ({ name, node }) =>
        typeof start.after.valueOf(node) === 'number' &&
        outline.settersOf(name, loop.node).length === 0 &&
        !start.variables[name]?.outer,
    );
    if (names.length > 0 && isFixed && passes.length > 1 && outline.inside(loop.body, 'break', 'return').length === 0) {
      const operands = names.map(({ node }) => operandOf(node, start.after));
      return {
        cause: { kind: 'condition-unchanged', code: codeOf(loop.condition), operands, passes: passes.length },
        at: lineOf(scene, start),
      };
    }
  }
  return undefined;
};
