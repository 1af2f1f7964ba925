import { isEqual, isWhole, itemsOf } from '../evaluate.js';
import { lineOf } from '../quote.js';
import type { Finder } from './finder.js';

export const changedWhileWalked: Finder = (scene) => {
  const { walks, oneLineWalks, outline, crash, finding } = scene;
  if (crash ? crash.mishap.is !== 'changed-in-loop' : finding.kind === 'crash') return undefined;
  for (const { loop, passes, start, last } of [...walks, ...oneLineWalks]) {
    const call = outline.as(loop.over, 'call');
    const list =
      call?.name === 'enumerate'
        ? call.args[0]
        : call && ['keys', 'items', 'values'].includes(call.name)
          ? call.of
          : loop.over;
    const [name, id] = [outline.nameOf(list), start.before.seen(list)?.id];
    if (!name || id === undefined) continue;
    for (const [pass, moments] of passes.entries()) {
      const change = moments.find(({ before, after }) => {
        const [from, to] = [before.seen(list), after.seen(list)];
        return from?.id === id && to?.id === id && from.length !== to.length;
      });
      const [from, to] = [change?.before.seen(list), change?.after.seen(list)];
      const lengthAfter = moments.at(-1)?.after.seen(list)?.length ?? 0;
      const grew = lengthAfter > (from?.length ?? 0);
      // No harm is done if the loop is left at once, or has no item left to skip.
      const goesOn = (moments.at(-1)?.next?.line === start.line && moments.at(-1) !== last) || crash;
      // A list that shrinks cannot keep its loop going for ever.
      if (finding.kind === 'limit' && !grew) continue;
      if (change && goesOn && (grew || crash || pass < (from?.length ?? 0) - 1))
        return {
          cause: {
            kind: 'changed-while-walked',
            name,
            loop: lineOf(scene, start),
            from: from?.value,
            to: to?.value,
            grew,
          },
          at: change,
        };
    }
  }
  return undefined;
};

/** A loop that counts up to a list's length takes out the item that it is at, and counts on past the next one. */
export const removedWhileCounted: Finder = (scene) => {
  const { walks, outline, wrong } = scene;
  const [expected, actual] = [itemsOf(wrong?.expected), itemsOf(wrong?.actual)];
  if (!expected || !actual || actual.length <= expected.length) return undefined;
  for (const { loop, passes, start, last } of walks) {
    const list = outline.inside(loop.condition, 'length')[0]?.of;
    const [name, counter] = [outline.nameOf(list), outline.inside(loop.condition, 'name')[0]];
    if (!name || !counter) continue;
    for (const [pass, moments] of passes.entries())
      for (const change of moments) {
        const [from, to] = [change.before.valueOf(list), change.after.valueOf(list)];
        const place = change.before.valueOf(counter.node);
        if (!Array.isArray(from) || !isWhole(place) || place >= from.length - 1) continue;
        // The counter of a `for` loop is gone once the loop is over.
        const next =
          (passes[pass + 1]?.[0] ?? last).after.valueOf(counter.node) ??
          Number(moments.at(-1)?.after.valueOf(counter.node)) + 1;
        if (isEqual(to, from.toSpliced(place, 1)) && next === place + 1)
          return {
            cause: { kind: 'changed-while-walked', name, loop: lineOf(scene, start), from, to, grew: false },
            at: change,
          };
      }
  }
  return undefined;
};
