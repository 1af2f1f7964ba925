import { nearest } from '../../support/suggest.js';
import { lastSetting, ranIn } from '../moments.js';
import type { Outline } from '../outline.js';
import { barTo, lineOf } from '../quote.js';
import { isNothing, type Scene } from '../scene.js';
import type { Finder } from './finder.js';

export const unsetVariable: Finder = (scene) => {
  const { crash, exit, outline } = scene;
  const moment = crash?.moment ?? exit;
  if (!moment) return undefined;
  const scope = outline.scopeAt(moment);
  // Where a variable with no value is no error, it is returned as nothing.
  const returned = isNothing(scene) ? outline.nameOf(outline.on(moment, 'return')[0]?.value) : undefined;
  const isUnset = crash?.mishap.is === 'unset' || crash?.mishap.is === 'unknown-name';
  const name = isUnset ? 'name' in crash.mishap && crash.mishap.name : crash ? emptyOwner(crash, outline) : returned;
  if (!name) return undefined;
  const setters = outline
    .settersOf(name, scope)
    .filter((setter) => outline.scopeAt({ ...moment, line: setter.node.line }) === scope)
    .filter(
      (setter) =>
        isUnset ||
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
    isOwnLoop: setter.is === 'loop' && setter.node.line === moment.line,
  };
  const comesLater = setter.node.line >= moment.line && isUnset;
  return bar || comesLater ? { cause, at: moment } : undefined;
};

/** The variable that held nothing when a part of it was asked for. */
function emptyOwner({ moment, mishap }: NonNullable<Scene['crash']>, outline: Outline): string | undefined {
  const uses = mishap.is === 'nothing' ? outline.on(moment, 'member', 'call', 'index', 'length') : [];
  return outline.nameOf(uses.find(({ of }) => moment.before.valueOf(of) === null)?.of);
}

/** Where that is no error, a total that was declared with no value spoils all that is added to it. */
export const unsetTotal: Finder = (scene) => {
  const { moments, outline, crash } = scene;
  for (const moment of crash ? [] : ranIn(moments))
    for (const { target, node } of outline.on(moment, 'assign')) {
      const name = outline.nameOf(target);
      const isSpoilt =
        moment.before.seen(target)?.type === 'undefined' &&
        /NaN|.undefined/.test(moment.after.seen(target)?.text ?? '');
      const isDeclaredBare = name && !lastSetting(name, moment, outline)?.assign.value;
      if (isSpoilt && isDeclaredBare && outline.updatesOf(name, node).length > 0)
        return { cause: { kind: 'unset-variable', name, setAt: lineOf(scene, moment) }, at: moment };
    }
  return undefined;
};
