import fc from 'fast-check';
import { expect } from 'vitest';
import { createJob } from '../../core/model/job.js';
import { forgedStream, itemsOf, recordingOf } from '../../testing/forged-frames.js';
import { damage, ending, fuzz } from '../../testing/fuzz.js';
import { sealRecordings, unsealRecordings } from './recordings.js';

const job = createJob({ call: [{ callee: 'f', args: [], check: { inspect: ['x'] } }], count: ['f'] });
const files = fc.dictionary(fc.constantFrom('a', 'a/b', '__proto__', 'é'), fc.option(fc.uint8Array()));
const asText = (runs) =>
  JSON.stringify(runs, (_, value) => (value instanceof Uint8Array ? [...value] : (value?.data ?? value)));

fuzz(
  'stored recordings come back as they were, and damaged ones as they were or not at all',
  150,
  fc.tuple(forgedStream, files, damage),
  async ([stream, written, edit]) => {
    const recording = await recordingOf(itemsOf(stream), job, () => ({ line: 'a' }));
    const runs = [{ key: 'k', recording: { ...recording, files: written }, stopped: false }];
    const sealed = sealRecordings(runs);
    expect(asText(unsealRecordings(sealed))).toBe(asText(runs));
    expect(['[]', asText(runs)]).toContain(asText(ending(() => unsealRecordings(edit(sealed)))));
  },
);
