/** A function's loop made no pass, and what was then returned is wrong. */
import { barTo, lineOf, operandOf, testOf } from '../quote.js';
import type { Finder } from './finder.js';
import { familyOf } from './mixed-types.js';

export const noPass: Finder = (scene) => {
  const { exit, walks, outline, wrong } = scene;
  const [walk, other] = walks.filter(({ start }) => start.call === exit?.call);
  const value = exit && outline.on(exit, 'return')[0]?.value;
  if (!exit || !value || !walk?.loop.body || other || walk.passes.length > 0) return undefined;
  // A value of the wrong type would be wrong after any number of passes.
  if (wrong && wrong.actual !== null && familyOf(wrong.actual) !== familyOf(wrong.expected)) return undefined;
  const { loop, start } = walk;
  const bar = barTo(scene, walk.loop.body, exit);
  const test = loop.condition && testOf(scene, { moment: start, test: loop, outcome: false });
  const isEmpty = bar && 'over' in bar && bar.over;
  const returned = operandOf(value, exit.before);
  return (
    bar && { cause: { kind: 'no-pass', bar, test, returned, by: lineOf(scene, exit) }, near: isEmpty ? exit : start }
  );
};
