/** The two sides of `<`, `<=`, `>` or `>=` were equal, and the branch that was not taken gives what was expected. */
import { isEqual, orderings } from '../evaluate.js';
import { type Choice, deciderOf } from '../moments.js';
import { failsOnTies } from '../pattern.js';
import { operandOf, testOf } from '../quote.js';
import type { Scene } from '../scene.js';
import { choiceOfText } from '../way-taken.js';
import type { Finder } from './finder.js';

export const boundary: Finder = (scene) => {
  const { choices, outline, exit } = scene;
  const text = choiceOfText(scene);
  for (const choice of text ? [text] : choices.filter(({ moment }) => moment.call === exit?.call)) {
    const decider = deciderOf(choice, outline);
    const { moment, test, outcome } = decider;
    const tie = outline
      .inside(test.condition, 'binary')
      .find(
        ({ operator, left, right }) =>
          Object.hasOwn(orderings, operator) &&
          operator.endsWith('=') === outcome &&
          isEqual(moment.before.valueOf(left), moment.before.valueOf(right)),
      );
    const isLast =
      choice === choices.at(-1) && outline.inside(tie?.node, 'literal').every(({ node }) => node.parent !== tie?.node);
    if (!tie || !(text || givesExpected(choice, scene) || (isLast && outcome && failsOnTies(scene)))) continue;
    const operands = [tie.left, tie.right]
      .filter((side) => !outline.isConstant(side))
      .map((side) => operandOf(side, moment.before));
    return { cause: { kind: 'boundary', test: { ...testOf(scene, decider), operands } }, at: moment };
  }
  return undefined;
};

function givesExpected({ moment, test, ...choice }: Choice, { outline, wrong }: Scene): boolean {
  // With no `else`, the other way from a `return` is the statement after the `if`.
  const siblings = outline.statementsOf(test.node.parent);
  const untaken =
    choice.untaken ?? (outline.inside(test.body, 'return')[0] && siblings[siblings.indexOf(test.node) + 1]);
  // With only two answers, the other branch always gives the right one.
  if (!wrong || typeof wrong.expected === 'boolean') return false;
  const next = outline.as(untaken, 'if');
  const branch = next && moment.before.valueOf(next.condition) === true ? next.body : untaken;
  const first = outline.read(outline.statementsOf(branch)[0]);
  const value =
    first?.is === 'return'
      ? first.value
      : outline.as(first?.is === 'statement' ? first.value : undefined, 'assign')?.value;
  const stops =
    first?.is === 'return' || outline.inside(branch, 'break').length > 0 || !outline.around(branch, 'loop')[0];
  return stops && isEqual(moment.before.valueOf(value), wrong.expected);
}
