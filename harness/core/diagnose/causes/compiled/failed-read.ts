import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';

/** A variable has no value, though a scanf that is sure to have run was given its address. */
export const failedRead: Finder = (scene) => {
  const { finding, outline } = scene;
  if (finding.kind !== 'memory' || finding.problem !== 'unset') return undefined;
  const { at: use, name, isPart } = finding;
  if (!use || !name || isPart) return undefined;
  const read = outline
    .inside(outline.scopeAt(use), 'call')
    .filter(
      (call) =>
        call.name === 'scanf' && call.node.lastLine < use.line && outline.around(call.node, 'if', 'loop').length === 0,
    )
    .findLast(({ args }) => args.some((arg) => outline.nameOf(outline.as(arg, 'unary')?.operand) === name));
  const at = read && lineOf(scene, use, read.node);
  return at && { cause: { kind: 'failed-read', at, name, call: 'scanf' }, at };
};
