import { expect, test } from 'vitest';
import { assignmentOf } from '../../testing/in-memory.js';
import { moduleRunner } from '../play/module-runner.js';
import { ExampleMaker } from './generate.js';

test("a reference's rounding noise stands for 0, and a quantity that is always small does not", async () => {
  const item = { call: 'f(n)', generate: { count: 20, values: { n: [3, 4] } } };
  const [{ scripts, generate }] = assignmentOf([{ cases: [item] }]).steps[0].cases;
  const reference = moduleRunner(() => ({ f: (n) => [n * 0.1 - 0.3, n * 1e-19] }));
  const maker = new ExampleMaker('f', scripts[0], generate, reference);
  const three = (await maker.generate(1)).find(({ values }) => values.n === 3);
  for (const { script } of [three, await maker.replay(three)])
    expect(script.returns).toEqual([{ $float: '0.0' }, 3 * 1e-19]);
});
