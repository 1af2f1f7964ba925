import { expect, test } from 'vitest';
import { faultySamples, replaySample, storedRecordings } from '../../../fixtures/recorded.js';
import { renderResult } from './index.js';

const stored = storedRecordings();

for (const sample of faultySamples()) {
  test(`the report on: ${sample.name}`, async () => {
    const report = renderResult((await replaySample(sample, stored)).result);
    expect(report.split('\n').length).toBeLessThanOrEqual(30);
    expect(report).toMatchSnapshot();
  });
}
