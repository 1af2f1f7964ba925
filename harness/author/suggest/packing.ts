/** Runs many calls in one process, where starting one costs far more than a call. */
import type { Script } from '../../core/model/assignment.js';
import type { Job } from '../../core/model/job.js';
import { createRecording, type Recording, type Runner } from '../../core/model/recording.js';
import { jobFor, play } from '../../core/play/play.js';

export const mostInPack = 250;
/** A job reaches its process in a variable of the environment, which may have 128 KiB. */
const mostBytes = 90_000;

/**
 * A recording for each of the first scripts, and at least one. They are calls that read and print nothing. A call can
 * leave something behind for the next, so what is found in this way must be confirmed by a run of its own.
 */
export async function runPacked(all: Script[], runner: Runner, extra: Partial<Job> = {}): Promise<Recording[]> {
  let bytes = 0;
  const scripts = all.filter(({ call, after }, index) => {
    bytes += Buffer.byteLength(JSON.stringify([call, Object.keys(after)])) + 30;
    return index === 0 || bytes <= mostBytes;
  });
  const [first] = scripts as [Script];
  const call = scripts.flatMap(({ call = [], after }) =>
    call.map((statement, index) =>
      index < call.length - 1 ? statement : { ...statement, check: { inspect: Object.keys(after) } },
    ),
  );
  const job = { ...jobFor(first), call, inspect: [], ahead: [], aheadIsAll: true, ...extra };
  const { turns, checks, trace, ending } = await runner.run(job, () => undefined);
  const alone = (script: Script): Promise<Recording> =>
    play(script, runner, { mapping: (own) => ({ ...own, ...extra }) });
  if (turns.some(({ printed }) => printed)) return [await alone(first)];
  const recordings = checks.map(({ value = null, raised, inspected }) => ({
    ...createRecording(raised ? { kind: 'crash', ...raised } : { kind: 'returned' }),
    returned: raised ? [] : [value],
    inspected,
    // Each may have reached any line that the pack did.
    ...(ending.kind === 'returned' && trace && !trace.cut && { trace: { ...trace, events: [] } }),
  }));
  const next = scripts[checks.length];
  return next && ending.kind !== 'returned' ? [...recordings, await alone(next)] : recordings;
}
