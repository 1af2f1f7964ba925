import { expect } from 'vitest';
import { sampleFiles } from '../../../fixtures/samples.js';
import { gradeFiles } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';

testWith('python3')('a file that does not parse earns nothing for rules', async () => {
  const files = sampleFiles('guessing-game', {
    edits: [{ find: 'print("\\nGoodbye.")', replace: 'print "Goodbye."' }],
  });
  expect((await gradeFiles('guessing-game', files, { steps: ['rules'] })).score).toBe(0);
});
