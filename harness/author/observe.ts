/** Turns a run of the solution into the keys of a case. */

import { same } from '../core/compare/values.js';
import { describeFault } from '../core/feedback/faults.js';
import type { Pool, Script } from '../core/model/assignment.js';
import { textOf } from '../core/model/file.js';
import type { Draw, Job } from '../core/model/job.js';
import { inputText, isFault, type Recording } from '../core/model/recording.js';
import type { Value } from '../core/model/value.js';
import { jobFor } from '../core/play/play.js';
import { markUp, writeTranscript } from '../core/spec/template.js';
import { poolData, valueData } from '../core/spec/write.js';
import { UsageError } from '../core/support/errors.js';
import type { Random } from '../core/support/random.js';

const scripted = 500;
/** Stands for a draw whose range the language does not tell. */
export const anyRange: Pool['items'] = Array.from({ length: 10_000 }, (_, index) => String(index + 1));

/** The run's job, with chance scripted from `pool` unless the run says what it gives. */
export function observingJob(run: Script, pool: string[], random: Random): Job {
  const job = jobFor(run);
  const draws = Array.from({ length: scripted }, (): Draw => ({ index: random(pool.length), count: pool.length }));
  const inspect = [...job.inspect, ...(run.call ?? []).flatMap(({ target }) => target ?? [])];
  return { ...job, draws: run.draws.length > 0 ? job.draws : draws, inspect, collectFiles: true };
}

function drawsMade(job: Job, recording: Recording, pool: string[]): Pool[] {
  const pools: Pool[] = [];
  for (const [at, { index }] of job.draws.slice(0, recording.draws.length).entries()) {
    const range = pool === anyRange ? Math.min(recording.draws[at]?.range ?? pool.length, pool.length) : pool.length;
    const isKnown = pool === anyRange && range === recording.draws[at]?.range && range > 1;
    const [items, pick] = isKnown
      ? [pool.slice(0, range), Math.floor(((index + 0.5) * range) / pool.length)]
      : [pool, index];
    const last = pools.at(-1);
    if (last?.items.length === items.length) last.picks.push(pick);
    else pools.push({ items, picks: [pick] });
  }
  return pools;
}

const isWritable = (value: Value): boolean => !JSON.stringify(value).includes('{"$other":');

export function observedKeys(run: Script, job: Job, recording: Recording, pool: string[]): Record<string, unknown> {
  const { ending, turns, returned, inspected, files } = recording;
  if (isFault(ending))
    throw new UsageError(`Nothing was recorded, because the solution failed. ${describeFault(ending).message}`);
  const given = new Map(
    (run.call ?? []).flatMap((statement) => ('value' in statement ? [[statement.target, statement.value]] : [])),
  );
  const changed = Object.entries(inspected).filter(
    ([name, value]) => isWritable(value) && (name in run.after || !same(given.get(name) ?? null, value)),
  );
  const [value = null] = returned;
  const transcript = writeTranscript(
    turns.map(({ printed, input }) => ({ marked: markUp(printed), typed: input && inputText(input) })),
  );
  const draws = run.draws.length > 0 ? [] : drawsMade(job, recording, pool);
  const written = Object.keys(run.filesAfter).map((path) => [
    path,
    markUp(textOf(files[path] ?? job.files[path]).replaceAll('\r\n', '\n')),
  ]);
  return {
    draws: draws.length > 0 ? draws.map(poolData) : undefined,
    transcript,
    ending: ending.kind === 'waiting' ? 'waits' : undefined,
    exit: ending.kind === 'exited' && (ending.status !== 0 || run.exit !== undefined) ? ending.status : undefined,
    returns:
      ending.kind === 'returned' &&
      isWritable(value) &&
      (value !== null || run.returns !== undefined || (changed.length === 0 && !transcript))
        ? valueData(value)
        : undefined,
    after: changed.length > 0 ? Object.fromEntries(changed.map(([name, item]) => [name, valueData(item)])) : undefined,
    filesAfter: written.length > 0 ? Object.fromEntries(written) : undefined,
  };
}
