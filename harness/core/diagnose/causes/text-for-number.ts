/** Digits were joined, repeated or compared as text, where numbers were meant. */
import { asNumber, combine, isWhole, numberOf, orderings } from '../evaluate.js';
import { ranIn } from '../moments.js';
import { operandOf } from '../quote.js';
import { wrongNumber } from '../scene.js';
import type { Finder } from './finder.js';
import { operationsAt, sumWith } from './mixed-types.js';

export const textForNumber: Finder = (scene) => {
  const { wrong, moments, recent, outline, crash } = scene;
  const number = wrongNumber(scene);
  for (const moment of crash ? [] : ranIn(moments))
    for (const { operator, node, ...sides } of operationsAt(moment, outline)) {
      const [left, right] = [operandOf(sides.left, moment.before), operandOf(sides.right, moment.before)];
      const [a, b] = [left.value, right.value];
      if (asNumber(a) === undefined || asNumber(b) === undefined || (typeof a !== 'string' && typeof b !== 'string'))
        continue;
      const meant = combine(operator, asNumber(a), asNumber(b));
      const result =
        operator === '+'
          ? [a, b].map((side) => (typeof side === 'string' ? side : asNumber(side))).join('')
          : operator === '*' && typeof a === 'string' && isWhole(b) && b >= 0 && b < 100
            ? a.repeat(b)
            : combine(operator, a, b);
      if (result === undefined) continue;
      const isInResult =
        numberOf(wrong?.expected) !== undefined &&
        String(wrong?.actual).startsWith(String(result).replace(/^0+/, typeof wrong?.actual === 'string' ? '$&' : ''));
      const wouldBeRight = number && meant !== undefined && sumWith(node, meant, moment, outline) === number.expected;
      const isShown = Object.hasOwn(orderings, operator)
        ? result !== meant && moment.index >= (recent[0]?.index ?? 0)
        : (isInResult || wouldBeRight) && Number(result) !== meant;
      if (isShown) return { cause: { kind: 'text-for-number', operator, left, right, result }, at: moment };
    }
  return undefined;
};
