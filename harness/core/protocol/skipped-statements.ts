import type { FileChanges } from '../model/file.js';
import type { Job } from '../model/job.js';
import { type Attempt, sameFiles } from './attempt.js';

const mostSkipped = 40;

/** The top-level statements that were seen to start one program, for each setting in which it has been loaded. */
export class SkippedStatements {
  private readonly known: { setting: string; files: FileChanges; skip: string[] }[] = [];

  /** Runs a job again and again, until no statement starts the program. */
  async run(job: Job, attempt: (skip: string[]) => Promise<Attempt>): Promise<Attempt> {
    if (!job.call) return attempt([]);
    // A program chooses the text of `starts`, so what a hidden run sent must not reach a shown one.
    const setting = JSON.stringify([job.args, job.variables, Boolean(job.hidden)]);
    const find = () => this.known.find((entry) => entry.setting === setting && sameFiles(entry.files, job.files));
    let skip = find()?.skip ?? [];
    for (;;) {
      const last = await attempt(skip);
      if (last.starts === undefined || skip.includes(last.starts) || skip.length >= mostSkipped) return last;
      skip = [...skip, last.starts];
      const entry = find();
      if (!entry) this.known.push({ setting, files: job.files, skip });
      else if (skip.length > entry.skip.length) entry.skip = skip;
    }
  }
}
