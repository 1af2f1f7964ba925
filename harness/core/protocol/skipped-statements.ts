import type { Job } from '../model/job.js';
import type { Recording } from '../model/recording.js';

/** One run of a job. With `starts`, it was abandoned at that statement. */
export interface LoadAttempt {
  recording: Recording;
  starts: string | undefined;
}

const mostSkipped = 40;

/** The top-level statements that were seen to start one program, for each setting in which it has been loaded. */
export class SkippedStatements {
  private readonly known = new Map<string, string[]>();

  /** `fingerprint` tells the contents of files apart. */
  constructor(private readonly fingerprint: (data: Uint8Array) => string) {}

  /** Runs a job again and again, until no statement starts the program. */
  async run(job: Job, attempt: (skip: string[]) => Promise<LoadAttempt>): Promise<Recording> {
    if (!job.call) return (await attempt([])).recording;
    const files = Object.entries(job.files).map(([path, data]) => [path, data && this.fingerprint(data)]);
    // A program chooses the text of `starts`, so what a hidden run sent must not reach a shown one.
    const key = JSON.stringify([job.args, files, job.variables, Boolean(job.hidden)]);
    let skip = this.known.get(key) ?? [];
    for (;;) {
      const { recording, starts } = await attempt(skip);
      if (starts === undefined || skip.includes(starts) || skip.length >= mostSkipped) return recording;
      skip = [...skip, starts];
      if (skip.length > (this.known.get(key)?.length ?? 0)) this.known.set(key, skip);
    }
  }
}
