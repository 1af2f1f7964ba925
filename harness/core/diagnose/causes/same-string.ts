/** Two strings had the same text, and `==` found them different all the same. */
import { codeOf } from '../quote.js';
import type { Finder } from './finder.js';

export const sameString: Finder = ({ choices, walks, exit, outline }) => {
  if (!outline.language.comparesStringsByIdentity) return undefined;
  const tests = [
    ...choices.map(({ moment, test, outcome }) => ({ moment, condition: test.condition, outcome })),
    ...walks.flatMap(({ loop: { condition }, passes, last, isFinished }) => [
      ...passes.flatMap(([moment]) => (moment ? { moment, condition, outcome: true } : [])),
      ...(isFinished ? [{ moment: last, condition, outcome: false }] : []),
    ]),
    ...(exit ? [{ moment: exit, condition: outline.on(exit, 'return')[0]?.value, outcome: exit.value?.value }] : []),
  ];
  for (const { moment, condition, outcome } of tests) {
    const values = moment.after;
    for (const { operator, left, right, node } of outline.inside(condition, 'binary')) {
      const text = values.valueOf(left);
      const isAlike = typeof text === 'string' && text === values.valueOf(right) && ['==', '!='].includes(operator);
      // The evaluator compares texts, so it disagrees with the run just where the objects differ.
      if (isAlike && values.valueOf(condition) === !outcome)
        return { cause: { kind: 'same-string', code: codeOf(node), text }, at: moment };
    }
  }
  return undefined;
};
