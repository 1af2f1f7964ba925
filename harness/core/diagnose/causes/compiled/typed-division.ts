import { fieldOf, type TreeNode } from '../../../source/tree.js';
import { numberOf } from '../../evaluate.js';
import type { Outline } from '../../outline.js';
import { spans } from '../../outline.js';
import { codeOf } from '../../quote.js';
import { isUntraceable } from '../../scene.js';
import type { Finder } from '../finder.js';

const whole = /^(?:(?:un)?signed|short|long|int|size_t|\s)+$/;
const fractional = /^(?:float|(?:long )?double)$/;

/** The declared type of a variable, or of its items. It is empty where the name has several. */
function typeOf(name: string | undefined, near: TreeNode, outline: Outline): string {
  const types = outline.inside(outline.around(near, 'function')[0]?.node, 'name').flatMap(({ name: other, node }) => {
    let declaration: TreeNode | undefined = node;
    while (declaration?.field === 'declarator') declaration = declaration.parent;
    return other === name && declaration !== node ? (fieldOf(declaration, 'type')?.text ?? '') : [];
  });
  return new Set(types).size === 1 ? (types[0] as string) : '';
}

function isWhole(node: TreeNode | undefined, outline: Outline): boolean {
  const part = outline.read(node);
  if (part?.is === 'binary') return isWhole(part.left, outline) && isWhole(part.right, outline);
  if (part?.is === 'index') return isWhole(part.of, outline);
  return part?.is === 'name' ? whole.test(typeOf(part.name, part.node, outline)) : /^\d+$/.test(part?.node.text ?? '');
}

/** The wrong number is the right one without its fraction, or a fraction such as 5 / 9 is meant for a variable that can hold one. */
export const typedDivision: Finder = (scene) => {
  const { outline, run } = scene;
  const [got = Number.NaN, wanted = Number.NaN] = [numberOf(scene.wrong?.actual), numberOf(scene.wrong?.expected)];
  if (!isUntraceable(scene) || Number.isNaN(got - wanted)) return undefined;
  const { definition } = run.recording;
  const found = outline.files.flatMap(({ path, tree }) =>
    outline.inside(tree, 'binary').flatMap(({ node, operator, left, right }) => {
      if (operator !== 'div' || !isWhole(left, outline) || !isWhole(right, outline)) return [];
      const home = outline.around(node, 'function')[0]?.node;
      if (run.script.call && !spans(home, definition?.line ?? 0)) return [];
      const [user] = outline.around(node, 'assign', 'return', 'index');
      const type =
        user?.is === 'assign'
          ? typeOf(outline.nameOf(user.target), node, outline)
          : user?.is === 'return' && fieldOf(home, 'type')?.text;
      const isForFraction = fractional.test(type || '');
      const isWrittenFraction = Number(left?.text) % Number(right?.text) > 0;
      const fits = got === Math.trunc(wanted) ? isForFraction || !user : isForFraction && isWrittenFraction;
      return fits ? { at: { file: path, line: node.line }, code: codeOf(node) } : [];
    }),
  );
  const [division, another] = found;
  return division && !another ? { cause: { kind: 'whole-division', code: division.code }, at: division.at } : undefined;
};
