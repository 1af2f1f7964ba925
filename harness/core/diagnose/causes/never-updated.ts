/** What is returned is still its starting value, because the one line that would change it never ran. */
import { isEqual } from '../evaluate.js';
import { barTo, lineOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const neverUpdated: Finder = (scene) => {
  const { exit, outline, wrong } = scene;
  const returned = exit && outline.on(exit, 'return')[0]?.value;
  const name = outline.nameOf(returned);
  if (!exit || !name || !wrong) return undefined;
  const scope = outline.scopeAt(exit);
  const [start, ...later] = outline.settersOf(name, scope);
  const [update, other] = new Set([...later, ...outline.updatesOf(name, scope)]);
  if (start?.is !== 'assign' || !outline.isConstant(start.value) || !update || other) return undefined;
  const bar = isEqual(exit.before.valueOf(start.value), wrong.actual) ? barTo(scene, update.node, exit) : undefined;
  // With no pass to make, or with a start that no item beats, it is the start that may be wrong.
  const isStartTested =
    bar && 'test' in bar && bar.test.operands.some(({ code }) => code === name) && typeof wrong.actual === 'number';
  if (!bar) return undefined;
  const at = 'test' in bar ? (isStartTested ? lineOf(scene, exit, start.node) : bar.test.at) : undefined;
  return {
    cause: {
      kind: 'never-updated',
      variable: operandOf(returned, exit.before),
      update: lineOf(scene, exit, update.node),
      bar,
    },
    at,
    near: 'emptyLoop' in bar ? bar.emptyLoop : undefined,
  };
};
