/** The result of a call that has none, such as `sort()` or `print()`, is kept, used or returned. */
import type { TreeNode } from '../../source/tree.js';
import { lastSetting, type Moment } from '../moments.js';
import { codeOf } from '../quote.js';
import { isNothing, printerOfNothing, type Scene } from '../scene.js';
import type { Finder, Found } from './finder.js';

export const givesNothing: Finder = (scene) => {
  const { crash, exit, outline } = scene;
  const returned = isNothing(scene) && exit?.kind === 'return' ? exit : undefined;
  const moment = crash?.mishap.is === 'nothing' ? crash.moment : (returned ?? printerOfNothing(scene));
  if (!moment) return undefined;
  const used = outline.on(moment, 'call', 'name').filter(({ node }) => !outline.as(node.parent, 'statement'));
  // In a chain of calls, the innermost is the first to give nothing.
  for (const { node } of used.toReversed()) {
    const holder = moment.before.valueOf(node) === null ? outline.nameOf(node) : undefined;
    const set = lastSetting(holder, moment, outline);
    const found = set ? blame(scene, set.assign.value, set.moment, holder) : blame(scene, node, moment);
    if (found) return found;
  }
  return undefined;
};

function blame({ outline }: Scene, node: TreeNode | undefined, at: Moment, holder?: string): Found | undefined {
  const call = outline.as(node, 'call');
  if (!call || outline.definitionOf(call.name) || !outline.language.givesNothing.includes(call.name)) return undefined;
  const owner = at.before.seen(call.of)?.id === undefined ? call.of && call.args[0] : call.of;
  const changes =
    at.before.seen(owner)?.id !== undefined && !['forEach', 'log'].includes(call.name) ? codeOf(owner) : undefined;
  return { cause: { kind: 'gives-nothing', call: codeOf(node), changes, holder }, at };
}
