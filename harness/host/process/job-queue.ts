import type { LimitFunction } from 'p-limit';
import type { Job } from '../../core/model/job.js';
import type { Recording } from '../../core/model/recording.js';
import { sameFiles } from '../../core/protocol/attempt.js';
import { isComplete, type Output } from './batch-run.js';

/** The two ways to a job's recording. */
export interface Ways {
  alone(): Promise<Recording>;
  from(output: Output): Promise<Recording>;
}

/** How a program runs jobs in a batch. */
export interface Batching {
  admits(job: Job): boolean;
  /** The jobs have the same files. Gives nothing unless each is sure to have met nothing that another left. */
  run(jobs: Job[]): Promise<Output[] | undefined>;
}

interface Entry extends Ways {
  job: Job;
  settle(recording: Promise<Recording>): void;
}

/** The first batch is small, since it is lost on a program that writes files or is slow. */
const sizes = { first: 4, later: 32 };

/** Gives a program's jobs their turns, and runs them in batches until one fails. */
export class JobQueue {
  private waiting: Entry[] = [];
  private size = sizes.first;

  constructor(
    private readonly inTurn: LimitFunction,
    private batching: Batching | undefined,
  ) {}

  run(job: Job, ways: Ways): Promise<Recording> {
    return new Promise((settle) => this.add({ ...ways, job, settle }));
  }

  private add(entry: Entry): void {
    this.waiting.push(entry);
    // A turn goes to the job that has waited longest. Those of a batch leave theirs unused.
    void this.inTurn(() => this.takeTurn());
  }

  private async takeTurn(): Promise<void> {
    const { batching } = this;
    const head = this.waiting.shift();
    if (!head) return;
    const fits = ({ job }: Entry): boolean => sameFiles(job.files, head.job.files) && batching?.admits(job) === true;
    const fellows = fits(head) ? this.waiting.filter(fits) : [];
    const share = Math.ceil((fellows.length + 1) / this.inTurn.concurrency);
    const batch = [head, ...fellows].slice(0, Math.min(this.size, share));
    if (batching && batch.length > 1) return this.runTogether(batch, batching);
    const recording = head.alone();
    head.settle(recording);
    await recording.catch(() => {});
  }

  private async runTogether(batch: Entry[], batching: Batching): Promise<void> {
    this.waiting = this.waiting.filter((entry) => !batch.includes(entry));
    // A fault of ours shows again when the jobs are run alone.
    const outputs = await batching.run(batch.map(({ job }) => job)).catch(() => undefined);
    this.size = sizes.later;
    for (const [index, entry] of batch.entries()) {
      const output = outputs?.[index];
      if (output && isComplete(output)) entry.settle(entry.from(output));
      else {
        this.batching = undefined;
        this.add(entry);
      }
    }
  }
}
