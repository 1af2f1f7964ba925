import { sameBytes } from '../model/file.js';
import type { Job } from '../model/job.js';
import type { Recording } from '../model/recording.js';
import type { Attempt } from './attempt.js';
import { sameFiles } from './attempt.js';

interface Hang extends Attempt {
  job: Job;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/**
 * The runs in which one program passed its time limit. A job that gives it all that such a run had been given is
 * certain to hang too, and need not be run. Any other gets its full time, so the order of jobs changes no result.
 */
export class KnownHangs {
  private readonly hangs: Hang[] = [];

  note(job: Job, attempt: Attempt): void {
    // A suite's run is not made twice, and the next has other tests.
    if (job.suite) return;
    const { ending } = attempt.recording;
    if (ending.kind === 'limit' && (ending.limit === 'cpu' || ending.limit === 'idle'))
      this.hangs.push({ ...attempt, job, recording: structuredClone(attempt.recording) });
  }

  recordingOf(job: Job): Recording | undefined {
    const known = this.hangs.find((hang) => repeats(job, hang));
    return known && structuredClone(known.recording);
  }
}

function repeats(job: Job, { job: earlier, recording, whileLoading }: Hang): boolean {
  // Only a hook that named the place is sure to have sent all of its frames.
  const isComplete = 'at' in recording.ending && recording.ending.at !== undefined;
  const callsMatter = !(isComplete && whileLoading);
  const drawsUsed = isComplete && (whileLoading || !earlier.call) ? recording.draws.length : undefined;
  const given = ({ call, repeat, inspect, count, trackOpenFiles, draws, ...rest }: Job): unknown[] => [
    [rest.args, rest.variables, rest.now, rest.shuffleTo, rest.standIns, rest.collectFiles, Boolean(rest.hidden)],
    [rest.leftOut, rest.trial, rest.trace, rest.shift],
    call && callsMatter ? [call, repeat, inspect, count, trackOpenFiles] : call !== undefined,
    [draws.length > 0, draws.slice(0, drawsUsed)],
  ];
  const typed = recording.turns.flatMap(({ input }) => input ?? []);
  const certain = (job.ahead ?? []).slice(0, typed.length).map((line) => ({ line }));
  const isPipedAlike = job.piped && earlier.piped ? sameBytes(job.piped, earlier.piped) : job.piped === earlier.piped;
  return (
    isPipedAlike && same(given(job), given(earlier)) && same(typed, certain) && sameFiles(job.files, earlier.files)
  );
}
