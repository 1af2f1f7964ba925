/** A counting loop stops one short, starts one late, or makes one pass too many. */
import type { Value } from '../../model/value.js';
import { combine, type Evaluator, isEqual } from '../evaluate.js';
import { type Moment, ranIn } from '../moments.js';
import { codeOf, lineOf } from '../quote.js';
import type { Scene } from '../scene.js';
import { afterUpdate, type Count, countOf } from './counting.js';
import type { Finder, Found } from './finder.js';

export const loopBounds: Finder = (scene) => {
  if (scene.crash) return undefined;
  const walks = [...scene.walks, ...scene.oneLineWalks];
  // Of a loop that runs many times, one run shows too little.
  for (const walk of walks.filter(({ loop }) => walks.filter((other) => other.loop === loop).length === 1)) {
    const count = countOf(walk, scene);
    const found = count && (byItems(count, scene) ?? byTotal(count, scene));
    if (found) return found;
  }
  return undefined;
};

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
    const wasRight = scene.oneLineWalks.includes(walk)
      ? isEqual(passWith(last, after.with(total, wrong.expected)), value)
      : isEqual(walk.passes.at(-1)?.[0]?.variables[total]?.value, wrong.expected);
    if (
      wasRight &&
      (Array.isArray(value) || outline.readsOf(name, update.node).length > 0) &&
      !outline.around(update.node, 'if')[0]
    )
      return found('one-pass-too-many', count, missed(last), scene);
  }
  return undefined;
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
  const statesAt = ({ line, before }: Moment): Evaluator[] =>
    line === walk.start.line && scene.oneLineWalks.includes(walk)
      ? count.values.map((value) => before.with(name, value))
      : [before];
  const placesAt = (moment: Moment): (number | undefined)[] =>
    outline
      .on(moment, 'index')
      .filter(({ of }) => outline.nameOf(of) === list)
      .flatMap((part) => statesAt(moment).map((values) => values.placeOf(part)));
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
