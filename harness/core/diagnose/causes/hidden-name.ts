import { lineOf } from '../quote.js';
import type { Finder } from './finder.js';

export const hiddenName: Finder = (scene) => {
  const { crash, outline } = scene;
  if (crash?.mishap.is !== 'unset' || !outline.language.assignsLocally) return undefined;
  const { moment, mishap } = crash;
  const { name } = mishap;
  const [setter] = outline.settersOf(name, outline.scopeAt(moment));
  const top = outline.files.find(({ path }) => path === moment.file)?.tree;
  const isAtTop = outline.settersOf(name, top).some(({ node }) => outline.around(node, 'function').length === 0);
  const isCalled = outline.on(moment, 'call').some((call) => call.name === name && !call.of);
  // A variable that an earlier line may set is meant to be the function's own.
  if (!setter || !(isCalled || (isAtTop && setter.node.line >= moment.line))) return undefined;
  const setAt = lineOf(scene, moment, setter.node);
  return { cause: { kind: 'hidden-name', name, setAt, hides: isCalled ? 'function' : 'variable' }, at: setAt };
};
