import { testWith } from '../../testing/tools.js';
import { expectSameBothWays, samples } from './testing/differential.js';

for (const [name, sample] of samples.filter(([, { quick }]) => quick))
  testWith('javac')(`as in a plain run: ${name}`, () => expectSameBothWays(sample));
