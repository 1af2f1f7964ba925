import { nearest } from '../../support/suggest.js';
import { barTo, lineOf } from '../quote.js';
import type { Finder } from './finder.js';

export const unsetVariable: Finder = (scene) => {
  const { crash, exit, wrong, outline } = scene;
  const moment = crash?.moment ?? exit;
  if (!moment) return undefined;
  const scope = outline.scopeAt(moment);
  // Where a variable with no value is no error, it is returned as nothing.
  const returned = wrong?.actual === null ? outline.nameOf(outline.on(moment, 'return')[0]?.value) : undefined;
  const name = crash
    ? (crash.mishap.is === 'unset' || crash.mishap.is === 'unknown-name') && crash.mishap.name
    : returned;
  if (!name) return undefined;
  const setters = outline
    .settersOf(name, scope)
    .filter((setter) => outline.scopeAt({ ...moment, line: setter.node.line }) === scope)
    .filter(
      (setter) =>
        crash ||
        setter.is === 'loop' ||
        (setter.value && !outline.isConstant(setter.value)) ||
        outline.around(setter.node, 'if')[0],
    );
  const setter =
    setters.filter(({ node }) => node.line < moment.line).toSorted((a, b) => a.node.depth - b.node.depth)[0] ??
    setters[0];
  if (!setter) return undefined;
  const bar = barTo(scene, (setter.is === 'loop' && setter.body) || setter.node, moment);
  const cause = {
    kind: 'unset-variable' as const,
    name,
    near: nearest(
      name,
      Object.keys(moment.variables).filter((other) => other !== name),
    ),
    setAt: lineOf(scene, moment, setter.node),
    bar,
  };
  const comesLater = setter.node.line >= moment.line && crash;
  return bar || comesLater ? { cause, at: moment } : undefined;
};
