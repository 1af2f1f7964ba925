/** Makes the data of a cause from the student's code and a run's values. */
import type { Bar, Operand, Test } from '../model/cause.js';
import type { Location } from '../model/location.js';
import { isInside, type TreeNode } from '../source/tree.js';
import { clip } from '../support/text.js';
import type { Evaluator } from './evaluate.js';
import { withSource } from './locate.js';
import { type Choice, choicesIn, type Moment, walksIn } from './moments.js';
import type { Part } from './outline.js';
import type { Scene } from './scene.js';

const most = { code: 50, operands: 3 };

export const codeOf = (node: TreeNode | undefined): string => clip(node?.text.replace(/\s+/g, ' ') ?? '', most.code);

export const operandOf = (node: TreeNode | undefined, values: Evaluator): Operand => ({
  code: codeOf(node),
  value: values.seen(node)?.type === 'undefined' ? { $other: 'undefined', text: 'undefined' } : values.valueOf(node),
});

/** The line of a node, or else of the place itself, in that place's file. */
export function lineOf({ code }: Scene, { file, line }: Location, node?: TreeNode): Location {
  const at = { file, line: node?.line ?? line };
  return withSource(at, code.files) ?? at;
}

export function testOf(
  scene: Scene,
  { moment, test, outcome }: Pick<Choice, 'moment' | 'outcome'> & { test: Part<'if' | 'loop'> },
): Test {
  const { outline } = scene;
  const sidesOf = (node: TreeNode | undefined): (TreeNode | undefined)[] => {
    const part = outline.read(node);
    if (part?.is === 'unary' && part.operator === 'not') return sidesOf(part.operand);
    if (part?.is !== 'binary')
      return part?.is === 'name' ? [node] : outline.inside(node, 'name').map((name) => name.node);
    return ['and', 'or'].includes(part.operator) ? [part.left, part.right].flatMap(sidesOf) : [part.left, part.right];
  };
  const operands = sidesOf(test.condition)
    .filter((node) => !outline.isConstant(node) && node !== test.condition)
    .map((node) => operandOf(node, moment.before))
    .filter(
      ({ code, value }, index, all) => value !== undefined && all.findIndex((other) => other.code === code) === index,
    );
  return {
    at: lineOf(scene, moment),
    code: codeOf(test.condition),
    outcome,
    operands: operands.slice(0, most.operands),
  };
}

/** What kept a statement from running in the call that this moment is in. */
export function barTo(scene: Scene, node: TreeNode, { call }: Moment): Bar | undefined {
  const { outline, moments } = scene;
  const isOwn = (moment: Moment): boolean => moment.call === call;
  const [choices, walks] = [choicesIn(moments.filter(isOwn), outline), walksIn(moments, outline)];
  for (const guard of outline.around(node, 'if', 'loop')) {
    const runs = walks.filter(({ loop, start }) => loop === guard && isOwn(start));
    const tests = choices.filter(({ test }) => test === guard);
    const [walk, last] = [runs[0], tests.at(-1)];
    if (walk) {
      const over =
        walk.loop.over &&
        outline.inside(walk.loop.over, 'name').find(({ node: name }) => walk.start.before.lengthOf(name) === 0);
      return runs.every(({ passes, isFinished }) => passes.length === 0 && isFinished)
        ? { emptyLoop: lineOf(scene, walk.start), over: over && operandOf(over.node, walk.start.before) }
        : undefined;
    }
    if (last) {
      const isBarred = ({ test, outcome }: Choice): boolean =>
        outcome !== Boolean(test.body && isInside(node, test.body));
      return tests.every(isBarred) ? { test: testOf(scene, last), times: tests.length } : undefined;
    }
  }
  return undefined;
}
