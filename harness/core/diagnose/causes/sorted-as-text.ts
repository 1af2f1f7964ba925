/** Numbers were put in order, or the greatest or least was taken, letter by letter. */
import type { Value } from '../../model/value.js';
import { asNumber, isEqual, itemsOf } from '../evaluate.js';
import { ranIn } from '../moments.js';
import { codeOf } from '../quote.js';
import type { Scene } from '../scene.js';
import type { Finder } from './finder.js';

const sorts = ['sort', 'toSorted'];
const orders = [...sorts, 'sorted', 'max', 'min'];

export const sortedAsText: Finder = (scene) => {
  const { moments, outline, crash } = scene;
  for (const moment of crash ? [] : ranIn(moments))
    for (const { name, of, args, node } of outline.on(moment, 'call')) {
      if (!orders.includes(name) || outline.definitionOf(name)) continue;
      const takesNumbersAsText = outline.language.sortsAsText && sorts.includes(name) && args.length === 0;
      // Its list may be a copy that has no name, so any on the line will do.
      const named = outline.on(moment, 'name').map((part) => moment.after.valueOf(part.node));
      const given = args.length === 0 ? of : args.length === 1 ? args[0] : undefined;
      for (const list of takesNumbersAsText ? [...named, moment.value?.value] : [moment.before.valueOf(given)]) {
        const items = Array.isArray(list) && list.every((item) => asNumber(item) !== undefined) ? list : [];
        const areTexts = items.every((item) => typeof item === 'string');
        const pair = misplacedIn(items);
        // Texts of digits may be meant as texts.
        if (pair && (areTexts ? mixesUp(items, scene) : takesNumbersAsText))
          return { cause: { kind: 'sorted-as-text', code: codeOf(node), ...pair }, at: moment };
      }
    }
  return undefined;
};

/** Two items of which the greater comes first as text. */
function misplacedIn(items: Value[]): { first: Value; second: Value } | undefined {
  const textOf = (item: Value): string => String(typeof item === 'string' ? item : asNumber(item));
  const sorted = items.toSorted((a, b) => Number(asNumber(b)) - Number(asNumber(a)));
  const pairs = sorted.slice(1).map((second, index) => ({ first: sorted[index] as Value, second }));
  return pairs.find(({ first, second }) => textOf(first) < textOf(second));
}

/** Whether the result has one of the items in the place of another, and the two compare otherwise as text. */
function mixesUp(items: Value[], { wrong }: Scene): boolean {
  const [expected = [], actual = []] = [wrong?.expected, wrong?.actual].map((value) =>
    (typeof value === 'string' ? [value] : (itemsOf(value) ?? [value])).map(asNumber),
  );
  const at = expected.findIndex((number, index) => !isEqual(number, actual[index]));
  const pair = [expected[at], actual[at]].flatMap((number) => items.find((item) => asNumber(item) === number) ?? []);
  return misplacedIn(pair) !== undefined;
}
