import { expectAsPlain } from '../../testing/c-differential.js';
import { testWith } from '../../testing/tools.js';

testWith('cc')('C programs run as they do plainly', () =>
  expectAsPlain('c', ['reads to the end', 'explicit seeds', 'wide input', 'reopens its streams', 'forks']),
);
