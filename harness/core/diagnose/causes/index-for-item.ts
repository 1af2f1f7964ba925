/** A loop goes through a list's indexes, and uses an index where the item at that index gives the right result. */
import { sharedStart } from '../../compare/text.js';
import type { Value } from '../../model/value.js';
import type { TreeNode } from '../../source/tree.js';
import { asNumber, type Evaluator, isEqual, isWhole, itemsOf } from '../evaluate.js';
import type { Moment, Walk } from '../moments.js';
import type { Outline } from '../outline.js';
import { codeOf, lineOf } from '../quote.js';
import type { Scene } from '../scene.js';
import { afterUpdate } from './counting.js';
import type { Finder } from './finder.js';

interface Pass {
  moments: Moment[];
  index: Value | undefined;
  item: Value;
}

export const indexForItem: Finder = (scene) => {
  const { walks, outline, crash } = scene;
  for (const walk of crash ? [] : walks) {
    const { loop, start } = walk;
    const list = loop.givesIndexes ? loop.over : outline.inside(loop.over ?? loop.condition, 'length')[0]?.of;
    const counter = outline.inside(loop.target ?? loop.condition, 'name')[0];
    const items = itemsOf(start.before.valueOf(list));
    if (!counter || !items) continue;
    const uses = usesAsValue(counter.name, loop.body, outline);
    const passes = walk.passes.flatMap((moments): Pass[] => {
      const index = moments[1]?.before.valueOf(counter.node);
      const item = items[asNumber(index) ?? -1];
      return item === undefined ? [] : [{ moments, index, item }];
    });
    const use = inTotal(walk, passes, uses, items, scene) ?? inResult(passes, uses, items, scene);
    if (use)
      return {
        cause: { kind: 'index-for-item', name: counter.name, of: codeOf(list), loop: lineOf(scene, start) },
        at: lineOf(scene, start, use),
      };
  }
  return undefined;
};

/** Where a counter is read, other than as an index or to count on. */
function usesAsValue(name: string, body: TreeNode | undefined, outline: Outline): TreeNode[] {
  const counts = outline.updatesOf(name, body);
  return outline
    .readsOf(name, body)
    .filter((node) =>
      outline.around(node, 'index', 'assign').every((part) => part.is === 'assign' && !counts.includes(part)),
    );
}

/** A result that could be a place in the list may be the item there by chance. */
const couldBeIndex = (value: Value | undefined, items: Value[]): boolean =>
  isWhole(value) && value >= -1 && value <= items.length;

/** The loop builds up the wrong result, and would build the right one from the items. */
function inTotal(walk: Walk, passes: Pass[], uses: TreeNode[], items: Value[], scene: Scene): TreeNode | undefined {
  const { outline, wrong } = scene;
  if (!wrong || couldBeIndex(wrong.expected, items)) return undefined;
  for (const [total, { value }] of Object.entries(walk.last.variables)) {
    const sets = outline.settersOf(total, walk.loop.body).filter((part) => part.is === 'assign');
    const [update, other] = new Set([...sets, ...outline.updatesOf(total, walk.loop.body)]);
    let result = walk.start.before.variables[total]?.value;
    if (!update || other || result === undefined || !isEqual(value, wrong.actual)) continue;
    for (const { moments, item } of passes) {
      const values: Evaluator | undefined = moments[1]?.before.with(total, result).supposing(uses, item);
      result = (values && afterUpdate(update, values, total, scene)) ?? result;
    }
    if (isEqual(result, wrong.expected)) return uses.find(({ line }) => line === update.node.line);
  }
  return undefined;
}

/** The statement that went wrong returned or printed the index, where the item was due. */
function inResult(passes: Pass[], uses: TreeNode[], items: Value[], scene: Scene): TreeNode | undefined {
  const { finding, wrong, exit, moments } = scene;
  const last = exit ?? moments.at(-1);
  const pass = passes.find((other) => last && other.moments.includes(last));
  const use = uses.find(({ line }) => line === last?.line);
  if (!pass || couldBeIndex(wrong?.expected, items)) return undefined;
  if (wrong)
    return isEqual(asNumber(wrong.actual), asNumber(pass.index)) && isEqual(wrong.expected, pass.item)
      ? use
      : undefined;
  if (finding.kind !== 'output' || typeof pass.item !== 'string') return undefined;
  const at = sharedStart(finding.expected, finding.actual);
  return finding.actual.startsWith(String(pass.index), at) && finding.expected.startsWith(pass.item, at)
    ? use
    : undefined;
}
