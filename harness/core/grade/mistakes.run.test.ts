import { expect } from 'vitest';
import { standingOf } from '../../../fixtures/disguise.js';
import { assignmentWith } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';

testWith('python3')('printing in place of returning is one mistake, also where the result is empty', async () => {
  const cases = [
    { call: 'joined(["a", "b"])', returns: 'a b' },
    { call: 'joined([])', returns: '' },
  ];
  const lab = assignmentWith({ language: 'python', main: 'main.py' }, cases, { slipCost: 1 });
  const { mistakes } = await standingOf(lab, { 'main.py': 'def joined(words):\n    print(" ".join(words))\n' });
  expect(mistakes).toHaveLength(1);
});
