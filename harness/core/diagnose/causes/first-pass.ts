/** Every way through a loop's body leaves the loop, so it never has a second pass. */
import type { TreeNode } from '../../source/tree.js';
import { isWhole } from '../evaluate.js';
import type { Walk } from '../moments.js';
import type { Outline, Part } from '../outline.js';
import { lineOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

export const firstPass: Finder = (scene) => {
  const { walks, outline, crash } = scene;
  for (const walk of crash ? [] : walks) {
    const { loop, passes, start, last } = walk;
    const exits = exitsOf(loop.body, outline);
    const taken = outline.on(last, 'return', 'break')[0];
    const items = lengthOf(walk, outline);
    if (!exits || passes.length !== 1 || !taken || !exits.includes(taken) || (items ?? 2) < 2) continue;
    // A loop with nothing to count or to go through may be meant to run once.
    if (!loop.over && outline.isConstant(loop.condition)) continue;
    const variable = loop.target ?? outline.inside(loop.condition, 'name')[0]?.node;
    const first = operandOf(outline.inside(variable, 'name').at(-1)?.node, start.after);
    const cause = { kind: 'first-pass' as const, loop: lineOf(scene, start), by: taken.is, first, items };
    // Of `if … return … else return …`, the one that gave the wrong result is the one that came too soon.
    return { cause, at: lineOf(scene, last, taken.node) };
  }
  return undefined;
};

/** The statements by which it is left, if there is no other way through it. */
export function exitsOf(body: TreeNode | undefined, outline: Outline): Part<'return' | 'break'>[] | undefined {
  if (outline.inside(body, 'continue').length > 0) return undefined;
  const last = outline.read(outline.statementsOf(body).at(-1));
  const leaves =
    last?.is === 'if'
      ? exitsOf(last.body, outline) && exitsOf(last.otherwise, outline)
      : last?.is === 'return' || last?.is === 'break';
  return leaves ? outline.inside(body, 'return', 'break') : undefined;
}

/** How many passes it has to make, where that is plain. */
export function lengthOf({ loop, start: { before } }: Walk, outline: Outline): number | undefined {
  const call = outline.as(loop.over, 'call');
  if (call?.name === 'enumerate') return before.lengthOf(call.args[0]);
  if (call?.name !== 'range') return before.lengthOf(loop.over);
  const [to, from = 0] = call.args.map((arg) => before.valueOf(arg)).toReversed();
  return call.args.length < 3 && isWhole(to) && isWhole(from) ? to - from : undefined;
}
