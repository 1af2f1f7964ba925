/** How a loop counts, and what a pass does to a total. */
import type { Value } from '../../model/value.js';
import { isInside } from '../../source/tree.js';
import { combine, type Evaluator, isWhole } from '../evaluate.js';
import type { Walk } from '../moments.js';
import type { Part } from '../outline.js';
import type { Scene } from '../scene.js';

/** A loop that ran to its end, with a counter that went in equal steps. */
export interface Count {
  walk: Walk;
  name: string;
  /** One for each pass. */
  values: number[];
  first: number;
  last: number;
  step: number;
}

const mostPasses = 1000;

export function countOf(walk: Walk, scene: Scene): Count | undefined {
  const { outline } = scene;
  const { loop, passes, isFinished } = walk;
  if (!isFinished || (loop.over && outline.as(loop.over, 'call')?.name !== 'range')) return undefined;
  for (const { name, node } of outline.inside(loop.target ?? loop.condition, 'name')) {
    const values = scene.oneLineWalks.includes(walk)
      ? valuesByHead(walk, name, scene)
      : passes.map(([head]) => head?.after.valueOf(node));
    if (!values.every(isWhole) || (!loop.target && outline.updatesOf(name, loop.node).length === 0)) continue;
    const [first, second] = values;
    const step = first === undefined || second === undefined ? 1 : second - first;
    if (first !== undefined && step !== 0 && values.every((value, index) => value === first + index * step))
      return { walk, name, values, first, last: values.at(-1) as number, step };
  }
  return undefined;
}

/** Where a trace does not show each pass, the counter's values are worked out. There are none where that cannot be done. */
function valuesByHead({ loop, start, last }: Walk, name: string, scene: Scene): number[] {
  const { outline } = scene;
  const { before } = start;
  const range = outline.as(loop.over, 'call')?.args.map((arg) => before.valueOf(arg));
  if (range) {
    if (!range.every(isWhole)) return [];
    const [from = 0, to = 0, step = 1] = range.length === 1 ? [0, ...range] : range;
    const length = Math.ceil((to - from) / step);
    return length <= mostPasses ? Array.from({ length }, (_, pass) => from + pass * step) : [];
  }
  const [update, another] = outline.updatesOf(name, loop.node);
  const [set] = outline.settersOf(name, loop.node).filter((setter) => setter !== update);
  const isEndFixed = outline
    .inside(loop.condition, 'name')
    .every((part) => part.name === name || before.seen(part.node)?.text === last.after.seen(part.node)?.text);
  if (!update || another || !isEndFixed || (set && loop.body && isInside(set.node, loop.body))) return [];
  const values: number[] = [];
  let value = set?.is === 'assign' ? before.valueOf(set.value) : before.variables[name]?.value;
  while (isWhole(value) && values.length < mostPasses) {
    const now = before.with(name, value);
    const goesOn = now.valueOf(loop.condition);
    if (goesOn !== true) return goesOn === false ? values : [];
    values.push(value);
    value = afterUpdate(update, now, name, scene);
  }
  return [];
}

/** What a total is after a statement that builds it up. Undefined if that would not run, or is not known. */
export function afterUpdate(
  update: Part<'assign' | 'call'>,
  values: Evaluator,
  total: string,
  { outline }: Scene,
): Value | undefined {
  const old = values.variables[total]?.value;
  const isBarred = outline.around(update.node, 'if', 'loop').some((guard, index, all) => {
    const isInLoop = all.slice(0, index + 1).every(({ is }) => is === 'if');
    return isInLoop && guard.is === 'if' && values.valueOf(guard.condition) !== true;
  });
  if (isBarred) return undefined;
  if (update.is === 'assign') {
    const value = update.value ? values.valueOf(update.value) : 1;
    return update.operator ? combine(update.operator, old, value) : value;
  }
  const item = values.valueOf(update.args[0]);
  return item !== undefined && ['append', 'push', 'add'].includes(update.name) ? combine('+', old, [item]) : undefined;
}
