import { describe } from 'vitest';
import { samples, testAgainstPlainRun } from './testing/differential.js';
import { condaPython } from './testing/pythons.js';

describe.each(['python-3.9', 'python-3.15'])('%s', (prefix) => {
  for (const sample of samples) testAgainstPlainRun(condaPython(prefix), sample);
});
