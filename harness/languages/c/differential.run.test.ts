import { expectAsPlain } from '../../testing/c-differential.js';
import { testWith } from '../../testing/tools.js';

for (const name of ['reads to the end', 'explicit seeds', 'wide input', 'reopens its streams', 'forks'])
  testWith('cc')(`a C program runs as it does plainly: ${name}`, () => expectAsPlain('c', name));
