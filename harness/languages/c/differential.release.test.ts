import { expectAsPlain, programsIn } from '../../testing/c-differential.js';
import { testWith } from '../../testing/tools.js';

const test = testWith('cc', 'c++');

for (const language of ['c', 'cpp'] as const) {
  const programs = programsIn(language);
  const alone = Object.keys(programs).filter((name) => programs[name].alone);
  const together = Object.keys(programs).filter((name) => !programs[name].alone);
  test(`${language} runs as it does plainly`, () => expectAsPlain(language, together));
  for (const name of alone) test(`${language} runs as it does plainly: ${name}`, () => expectAsPlain(language, [name]));
}
