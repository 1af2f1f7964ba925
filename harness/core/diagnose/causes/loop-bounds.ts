/** A counting loop stops one short, starts one late, or makes one pass too many. */
import type { Value } from '../../model/value.js';
import { combine, type Evaluator, isEqual, isWhole } from '../evaluate.js';
import { type Moment, ranIn, type Walk } from '../moments.js';
import type { Part } from '../outline.js';
import { codeOf, lineOf } from '../quote.js';
import type { Scene } from '../scene.js';
import type { Finder, Found } from './finder.js';

interface Count {
  walk: Walk;
  name: string;
  first: number;
  last: number;
  step: number;
}

export const loopBounds: Finder = (scene) => {
  const counts = scene.crash ? [] : scene.walks.flatMap((walk) => countOf(walk, scene) ?? []);
  // Of a loop that runs many times, one run shows too little.
  for (const count of counts.filter(({ walk }) => scene.walks.filter(({ loop }) => loop === walk.loop).length === 1)) {
    const found = byItems(count, scene) ?? byTotal(count, scene);
    if (found) return found;
  }
  return undefined;
};

function countOf(walk: Walk, { outline }: Scene): Count | undefined {
  const { loop, passes, isFinished } = walk;
  if (!isFinished || (loop.over && outline.as(loop.over, 'call')?.name !== 'range')) return undefined;
  for (const { name, node } of outline.inside(loop.target ?? loop.condition, 'name')) {
    const values = passes.map(([head]) => head?.after.valueOf(node));
    if (!values.every(isWhole) || (!loop.target && outline.updatesOf(name, loop.node).length === 0)) continue;
    const [first, second] = values;
    const step = first === undefined || second === undefined ? 1 : second - first;
    if (first !== undefined && step !== 0 && values.every((value, index) => value === first + index * step))
      return { walk, name, first, last: values.at(-1) as number, step };
  }
  return undefined;
}

function found(
  kind: 'stops-short' | 'starts-late' | 'one-pass-too-many',
  count: Count,
  missed: { code: string; value: Value | undefined },
  scene: Scene,
): Found {
  const { walk, name, first, last } = count;
  const counter = { code: name, value: kind === 'starts-late' ? first : last };
  // A `while` loop's counter gets its start on an earlier line.
  const start = scene.outline
    .settersOf(name, scene.outline.scopeAt(walk.start))
    .findLast(({ node }) => node.line <= walk.start.line);
  return {
    cause: { kind, counter, missed },
    at: lineOf(scene, walk.start, kind === 'starts-late' ? start?.node : undefined),
  };
}

/** One pass more, or one fewer, would have given just what was expected. */
function byTotal(count: Count, scene: Scene): Found | undefined {
  const { outline, wrong } = scene;
  const { walk, name, first, last, step } = count;
  const { after } = walk.last;
  for (const [total, { value }] of Object.entries(walk.last.variables)) {
    const [update, other] = outline.updatesOf(total, walk.loop.body);
    if (!wrong || total === name || !update || other || !isEqual(value, wrong.actual)) continue;
    const passWith = (counter: number, values: Evaluator): Value | undefined =>
      afterUpdate(update, values.with(name, counter), total, scene);
    const missed = (counter: number): { code: string; value: number } => ({ code: name, value: counter });
    const fromStart = passWith(first - step, walk.start.before);
    const [isShort, isLate] = [
      isEqual(passWith(last + step, after), wrong.expected),
      isEqual(
        typeof value === 'object' || typeof value === 'string'
          ? combine('+', fromStart, value)
          : passWith(first - step, after),
        wrong.expected,
      ),
    ];
    // Where a pass at either end would do, as in a count, nothing shows which is missing.
    if (isShort && !isLate) return found('stops-short', count, missed(last + step), scene);
    if (isLate && !isShort) return found('starts-late', count, missed(first - step), scene);
    const beforeLast = walk.passes.at(-1)?.[0]?.variables[total]?.value;
    if (
      isEqual(beforeLast, wrong.expected) &&
      (Array.isArray(value) || outline.readsOf(name, update.node).length > 0) &&
      !outline.around(update.node, 'if')[0]
    )
      return found('one-pass-too-many', count, missed(last), scene);
  }
  return undefined;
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

/** The loop reads every item of a list but the last, or but the first, and nothing else reads that one. */
function byItems(count: Count, scene: Scene): Found | undefined {
  const { outline } = scene;
  const { walk, name, step } = count;
  const access = outline.inside(walk.loop.body, 'index').find(({ index }) => outline.nameOf(index) === name);
  const list = outline.nameOf(access?.of);
  const length = walk.start.before.lengthOf(access?.of) ?? 0;
  if (!list || length < 2 || walk.last.after.lengthOf(access?.of) !== length) return undefined;
  const isPlain = outline
    .readsOf(list, outline.scopeAt(walk.start))
    .every((node) => outline.as(node.parent, 'length') ?? outline.as(node.parent, 'index')?.of === node);
  const placesAt = (moment: Moment): (number | undefined)[] =>
    outline
      .on(moment, 'index')
      .filter(({ of }) => outline.nameOf(of) === list)
      .map((part) => moment.before.placeOf(part));
  const read = new Set(ranIn(walk.start.ofCall).flatMap(placesAt));
  const [unread, other] = Array.from({ length: Math.min(length, 1000) }, (_, place) => place).filter(
    (place) => !read.has(place),
  );
  if (!isPlain || read.has(undefined) || other !== undefined || (unread !== 0 && unread !== length - 1))
    return undefined;
  const missed = {
    code: `${codeOf(access?.of)}[${unread}]`,
    value: walk.start.before.with(name, unread).valueOf(access?.node),
  };
  return found((unread === 0) === step > 0 ? 'starts-late' : 'stops-short', count, missed, scene);
}
