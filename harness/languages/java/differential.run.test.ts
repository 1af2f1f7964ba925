import { testWith } from '../../testing/tools.js';
import { expectAsPlain, quickSamples } from './testing/differential.js';

testWith('javac')('Java programs run as they do plainly', () => expectAsPlain(quickSamples));
