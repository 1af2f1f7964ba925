/** The result is built up in a tuple where a list is wanted, or the other way round. */
import { has, itemsOf } from '../evaluate.js';
import { lineOf } from '../quote.js';
import type { Finder } from './finder.js';

export const wrongContainer: Finder = (scene) => {
  const { exit, wrong, outline } = scene;
  const name = exit && outline.nameOf(outline.on(exit, 'return')[0]?.value);
  if (!exit || !name || !wrong || !itemsOf(wrong.expected) || typeof wrong.expected === 'string') return undefined;
  const [start] = outline.settersOf(name, outline.scopeAt(exit));
  const type = start?.is === 'assign' ? outline.as(start.value, 'items')?.type : undefined;
  const isTuple = has(wrong.actual, '$tuple');
  return start &&
    itemsOf(wrong.actual) &&
    type === (isTuple ? 'tuple' : 'list') &&
    isTuple !== has(wrong.expected, '$tuple')
    ? {
        cause: { kind: 'wrong-container', name, made: wrong.actual, expected: wrong.expected },
        at: lineOf(scene, exit, start.node),
      }
    : undefined;
};
