import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { bytesOf } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import { JobQueue } from './job-queue.js';

/** Runs the jobs, and gives how each came by its recording and the batches that were made. */
async function runAll(jobs, { lanes = 1, outputsOf = (batch) => batch.map(() => ({ items: [] })) } = {}) {
  const batches = [];
  const queue = new JobQueue(pLimit(lanes), {
    admits: ({ hidden }) => !hidden,
    run: async (batch) => {
      batches.push(batch.map((job) => jobs.indexOf(job)));
      return outputsOf(batch);
    },
  });
  const ways = { alone: async () => 'alone', from: async () => 'batch' };
  return { ways: await Promise.all(jobs.map((job) => queue.run(job, ways))), batches };
}

const plain = (length) => Array.from({ length }, () => createJob());

test('a batch holds only jobs that are admitted and have the same files', async () => {
  const withFile = (text) => createJob({ files: { a: bytesOf(text) } });
  const jobs = [withFile('1'), createJob(), createJob({ hidden: true }), withFile('2'), withFile('1'), createJob()];
  expect(await runAll(jobs)).toEqual({
    ways: ['batch', 'batch', 'alone', 'alone', 'batch', 'batch'],
    batches: [
      [0, 4],
      [1, 5],
    ],
  });
});

test('the first batch is small, and a batch leaves the other lanes their share', async () => {
  const sizes = async (length, lanes) => (await runAll(plain(length), { lanes })).batches.map(({ length }) => length);
  expect(await sizes(40, 1)).toEqual([4, 32, 4]);
  expect(await sizes(8, 8)).toEqual([]);
});

test('once a batch has failed, every job that is left is run alone', async () => {
  const fails = () => {
    throw new Error('no sandbox');
  };
  for (const outputsOf of [() => undefined, fails])
    expect(await runAll(plain(9), { outputsOf })).toEqual({ ways: Array(9).fill('alone'), batches: [[0, 1, 2, 3]] });
  const secondStarts = (batch) => batch.map((_, index) => ({ items: index === 1 ? [{ t: 'starts' }] : [] }));
  const { ways } = await runAll(plain(6), { outputsOf: secondStarts });
  expect(ways).toEqual(['batch', 'alone', 'batch', 'batch', 'alone', 'alone']);
});
