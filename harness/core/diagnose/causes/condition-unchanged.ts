/** A loop went on until something in it crashed, or until a limit, and nothing in it changes its condition. */
import type { Walk } from '../moments.js';
import { codeOf, lineOf, operandOf } from '../quote.js';
import type { Finder } from './finder.js';

/** So many passes with no read show that a loop is what hangs, and not a menu that `exit` would have ended. */
const passesOfHang = 5;

export const conditionUnchanged: Finder = (scene) => {
  const { crash, walks, outline, finding } = scene;
  // A loop that was stopped as stuck has said so itself.
  const hangs = finding.kind === 'limit' && !finding.stuck;
  const goesOn = ({ passes, last }: Walk): boolean =>
    hangs ? passes.at(-passesOfHang)?.[0]?.reads === last.reads : last === crash?.moment;
  for (const { loop, passes, start } of walks.filter(goesOn)) {
    const names = outline.inside(loop.condition, 'name').filter(({ name }) => start.variables[name]);
    const isFixed = names.every(({ name }) => {
      const { id, type = '', outer } = start.variables[name] ?? {};
      // Such an array keeps its length.
      const keeps = id === undefined || (type.endsWith('[]') && outline.inside(loop.condition, 'index').length === 0);
      return keeps && !outer && outline.settersOf(name, loop.node).length === 0;
    });
    // The evaluator knows only what has no effect and hides no state.
    if (names.length === 0 || !isFixed || !start.after.valueOf(loop.condition)) continue;
    if (passes.length > 1 && outline.inside(loop.body, 'break', 'return').length === 0) {
      const operands = names.map(({ node }) => operandOf(node, start.after));
      const cause = { code: codeOf(loop.condition), operands, ...(!hangs && { passes: passes.length }) };
      return { cause: { kind: 'condition-unchanged', ...cause }, at: lineOf(scene, start) };
    }
  }
  return undefined;
};
