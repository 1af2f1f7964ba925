import type { TreeNode } from '../../../source/tree.js';
import { numberOf } from '../../evaluate.js';
import { lineOf } from '../../quote.js';
import type { Finder } from '../finder.js';
import { firstWrongWord, nodeAt, printoutOf } from '../printed/printout.js';

/** The wrong number that is printed is the one at which a variable starts, and only a better value would replace that. */
export const unbeatenStart: Finder = (scene) => {
  const { outline } = scene;
  const printout = printoutOf(scene);
  const { piece } = printout ? firstWrongWord(printout) : {};
  const [shown = Number.NaN, due = Number.NaN] = [numberOf(scene.wrong?.actual), numberOf(scene.wrong?.expected)];
  if (!piece || Number.isNaN(shown - due)) return undefined;
  const home = outline.scopeAt(piece.at);
  for (const { name } of outline.inside(nodeAt(scene, piece.at), 'name')) {
    const [start, ...updates] = outline
      .settersOf(name, home)
      .filter((setter) => setter.is === 'assign' && (setter.value || setter.operator));
    if (
      start?.is !== 'assign' ||
      start.operator ||
      !outline.isConstant(start.value) ||
      Number(start.value?.text) !== shown
    )
      continue;
    /** Whether the update is made only for a value that lies to the other side of the start than the right one does. */
    const isBlocked = ({ node }: { node: TreeNode }): boolean =>
      outline.inside(outline.around(node, 'if')[0]?.condition ?? node, 'binary').some(({ operator, left, right }) => {
        const [isLeft, isRight] = [left, right].map((side) => outline.nameOf(side) === name);
        const takesLess = operator.startsWith(isLeft ? '>' : '<');
        return (
          /^[<>]=?$/.test(operator) &&
          isLeft !== isRight &&
          !outline.isConstant(isLeft ? right : left) &&
          takesLess === due > shown
        );
      });
    if (updates.length === 0 || !updates.every(isBlocked)) continue;
    const at = lineOf(scene, { file: piece.at.file, line: start.node.line });
    return { cause: { kind: 'unbeaten-start', at, name, value: String(shown) }, at };
  }
  return undefined;
};
