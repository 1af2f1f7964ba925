/** A list that is built up item by item first departs from the right one: an item is passed over, or a wrong one is added. */
import type { Value } from '../../model/value.js';
import { isInside } from '../../source/tree.js';
import { isEqual, itemsOf } from '../evaluate.js';
import type { Choice, Moment } from '../moments.js';
import { lineOf, testOf } from '../quote.js';
import type { Scene } from '../scene.js';
import type { Finder } from './finder.js';

const begins = (list: Value[], start: Value[]): boolean => isEqual(list.slice(0, start.length), start);

export const wrongItem: Finder = (scene) => {
  const { exit, wrong, outline, choices } = scene;
  const name = exit && outline.nameOf(outline.on(exit, 'return')[0]?.value);
  const [expected, actual] = [itemsOf(wrong?.expected), itemsOf(wrong?.actual)];
  if (!exit || !name || !expected || !actual || typeof wrong?.actual === 'string') return undefined;
  const listAt = (moment: Moment | undefined): Value[] => itemsOf(moment?.variables[name]?.value) ?? [];
  const changes = exit.ofCall.filter((moment) => listAt(moment).length !== listAt(moment.previous).length);
  if (changes[0]?.kind === 'call' || !exit.ofCall.every((moment) => begins(actual, listAt(moment)))) return undefined;
  const astray = changes.find((moment) => !begins(expected, listAt(moment)));
  const place = actual.findIndex((item, index) => !isEqual(item, expected[index]));
  const due = expected[place < 0 ? actual.length : place];
  const since = changes.findLast(({ index }) => index < (astray ?? exit).index)?.index ?? 0;
  const updates = outline.updatesOf(name, outline.scopeAt(exit));
  const own = choices.filter(
    ({ moment }) => moment.call === exit.call && moment.index > since && moment.index < (astray ?? exit).index,
  );

  const skip = own.find(
    (choice) =>
      updates.some(({ node }) => choice.untaken && isInside(node, choice.untaken)) &&
      isEqual(itemOfPass(choice, scene), due),
  );
  if (skip && due !== undefined && !actual.slice(Math.max(0, place)).some((item) => place >= 0 && isEqual(item, due)))
    return { cause: { kind: 'item-skipped', name, item: due, test: testOf(scene, skip) }, near: skip.moment };
  const update = astray && updates.find(({ node }) => node.line === astray.line);
  const item = actual[place];
  if (!astray || !update || item === undefined) return undefined;
  const guard = own.findLast(({ test }) => isInside(update.node, test.node));
  const stop =
    due === undefined
      ? own
          .concat(choices)
          .find(
            ({ test, untaken }) =>
              outline.inside(untaken, 'break').length > 0 &&
              outline.around(test.node, 'loop')[0] === outline.around(update.node, 'loop')[0],
          )
      : undefined;
  const decided = guard ?? stop;
  const cause = {
    kind: 'wrong-item' as const,
    name,
    item,
    due,
    added: lineOf(scene, astray),
    test: guard && testOf(scene, guard),
    stop: stop && lineOf(scene, stop.moment),
  };
  const [loop] = outline.around(update.node, 'loop');
  return { cause, near: decided?.moment ?? (due === undefined ? lineOf(scene, astray, loop?.node) : astray) };
};

/** The item that the loop around a condition was at. */
function itemOfPass({ test, moment }: Choice, { outline }: Scene): Value | undefined {
  const [loop] = outline.around(test.node, 'loop');
  const variable = outline.inside(loop?.target, 'name').at(-1)?.node;
  const isCounter = !loop?.over || outline.as(loop.over, 'call')?.name === 'range';
  return moment.before.valueOf(isCounter ? outline.inside(test.condition, 'index')[0]?.node : variable);
}
