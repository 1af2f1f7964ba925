import { samples, testAgainstPlainRun } from './testing/differential.js';

for (const sample of samples.filter(({ quick }) => quick)) testAgainstPlainRun('python3', sample);
