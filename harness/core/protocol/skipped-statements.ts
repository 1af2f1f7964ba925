import type { FileChanges } from '../model/file.js';
import type { Job } from '../model/job.js';
import { type Attempt, sameFiles } from './attempt.js';

interface Known {
  setting: string;
  files: FileChanges;
  skip: string[];
}

const mostSkipped = 40;
/** A program chooses the text of `starts`, so what a hidden run sent must not reach a shown one. */
const settingOf = ({ args, variables, hidden }: Job): string => JSON.stringify([args, variables, Boolean(hidden)]);

/** The top-level statements that were seen to start one program, for each setting in which it has been loaded. */
export class SkippedStatements {
  private readonly known: Known[] = [];
  private hasLoaded = false;

  /** What a job will have to leave out, where earlier jobs tell. */
  expectedFor(job: Job): string[] | undefined {
    if (!job.call || (this.hasLoaded && this.known.length === 0)) return [];
    return this.find(job)?.skip;
  }

  /** Runs a job again and again, until no statement starts the program. */
  async run(job: Job, attempt: (skip: string[]) => Promise<Attempt>): Promise<Attempt> {
    if (!job.call) return attempt([]);
    let skip = this.find(job)?.skip ?? [];
    for (;;) {
      const last = await attempt(skip);
      this.hasLoaded ||= !last.whileLoading;
      if (last.starts === undefined || skip.includes(last.starts) || skip.length >= mostSkipped) return last;
      skip = [...skip, last.starts];
      const entry = this.find(job);
      if (!entry) this.known.push({ setting: settingOf(job), files: job.files, skip });
      else if (skip.length > entry.skip.length) entry.skip = skip;
    }
  }

  private find(job: Job): Known | undefined {
    return this.known.find(({ setting, files }) => setting === settingOf(job) && sameFiles(files, job.files));
  }
}
