import { testWith } from '../../testing/tools.js';
import { expectAsPlain, expectAsPlainAlone, samples } from './testing/differential.js';

const test = testWith('javac');

test('Java programs run as they do plainly, also when traced', () =>
  expectAsPlain(
    samples.filter(([, { quick, alone }]) => !quick && !alone),
    true,
  ));

for (const [name, sample] of samples.filter(([, { alone }]) => alone))
  test(`as in a plain run: ${name}`, () => expectAsPlainAlone(name, sample));
