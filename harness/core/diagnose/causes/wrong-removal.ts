/** A list is cut down item by item, and one step takes out an item that the right result has. */
import type { Value } from '../../model/value.js';
import { isEqual } from '../evaluate.js';
import { ranIn } from '../moments.js';
import type { Finder } from './finder.js';

/** Whether taking items out of the list can leave just these, in this order. */
const canLeave = (list: Value[], kept: Value[]): boolean =>
  list.reduce((found: number, item) => found + Number(isEqual(item, kept[found])), 0) === kept.length;

export const wrongRemoval: Finder = ({ exit, wrong, outline }) => {
  const name = exit && outline.nameOf(outline.on(exit, 'return')[0]?.value);
  const { expected, actual } = wrong ?? {};
  if (!exit || !name || !Array.isArray(expected) || !Array.isArray(actual)) return undefined;
  for (const moment of ranIn(exit.ofCall)) {
    const [from, to] = [moment.before, moment.after].map(({ variables }) => variables[name]?.value);
    if (!Array.isArray(from) || !Array.isArray(to) || to.length !== from.length - 1 || !canLeave(from, to)) continue;
    if (!canLeave(from, expected) || canLeave(to, expected) || !canLeave(to, actual)) continue;
    const index = from.findIndex((item, place) => !isEqual(item, to[place]));
    return { cause: { kind: 'wrong-removal', name, from, index }, near: moment };
  }
  return undefined;
};
