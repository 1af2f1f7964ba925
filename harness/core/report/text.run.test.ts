import { expect } from 'vitest';
import { sampleFiles, samplesOf } from '../../../fixtures/samples.js';
import { gradeFiles } from '../../testing/programs.js';
import { testWith } from '../../testing/tools.js';
import { renderResult } from './index.js';

for (const sample of samplesOf('guessing-game').filter(({ loses }) => loses)) {
  testWith('python3')(`the report on: ${sample.name}`, async () => {
    const report = renderResult(await gradeFiles('guessing-game', sampleFiles('guessing-game', sample)));
    expect(report.split('\n').length).toBeLessThanOrEqual(30);
    expect(report).toMatchSnapshot();
  });
}
