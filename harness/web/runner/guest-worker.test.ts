import { expect, onTestFinished, test, vi } from 'vitest';
import { GuestWorker } from './guest-worker.js';

/** A worker whose runs never answer. `onOrder` is called once it has one. */
function silentWorker(isAlive, onOrder) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const threads = [];
  const worker = new GuestWorker('any', (_, port) => {
    threads.push('running');
    port.onmessage = onOrder;
    port.postMessage({ t: 'ready' });
    return { end: async () => threads.fill('ended') && isAlive };
  });
  onTestFinished(() => vi.useRealTimers() && worker.end());
  return { worker, threads };
}

const order = { launch: { cpuMs: 60_000, job: {} } };

test('a worker that does not answer in time is ended, and one that had died is told apart', async () => {
  for (const [isAlive, end] of [
    [true, 'unresponsive'],
    [false, 'died'],
  ]) {
    const { worker, threads } = silentWorker(isAlive, () => vi.advanceTimersByTime(63_000));
    expect([(await worker.run(order)).end, threads]).toEqual([end, ['ended']]);
  }
});

test('a stop ends the run and those that wait, and starts the next worker', async () => {
  const stopping = new AbortController();
  const { worker, threads } = silentWorker(true, () => {
    stopping.abort('stopped');
    vi.advanceTimersByTime(250);
  });
  const runs = await Promise.allSettled([1, 2].map(() => worker.run(order, stopping.signal)));
  expect([runs.map(({ reason }) => reason), threads]).toEqual([
    ['stopped', 'stopped'],
    ['ended', 'running'],
  ]);
});
