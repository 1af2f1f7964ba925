import { expectAsPlain, programsIn } from '../../testing/c-differential.js';
import { testWith } from '../../testing/tools.js';

for (const language of ['c', 'cpp'] as const)
  for (const name of Object.keys(programsIn(language)))
    testWith('cc', 'c++')(`${language} runs as it does plainly: ${name}`, () => expectAsPlain(language, name));
