import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import pLimit from 'p-limit';
import { type FileChanges, overlay } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { BuildOrder } from '../../core/model/platform.js';
import { hookDrawsOf, hookJobOf } from '../../core/model/protocol.js';
import { createRecording, type Player, type Recording, type Runner } from '../../core/model/recording.js';
import { KnownHangs } from '../../core/protocol/known-hangs.js';
import { SkippedStatements } from '../../core/protocol/skipped-statements.js';
import { withSuiteBuilds } from '../../core/suite/builds.js';
import { browserLanguages } from '../../languages/browser.js';
import type { BrowserLanguage } from '../../languages/browser-types.js';
import { GuestWorker, type StartThread } from './guest-worker.js';
import { RepeatedRun } from './repeated-run.js';

const randomWord = (): string => bytesToHex(randomBytes(12));

/** A worker has no shell for `build`. */
export const runsInWorker = ({ language, build }: ProgramSpec): boolean => language in browserLanguages && !build;

export function browserLanguageOf({ language }: ProgramSpec): Promise<BrowserLanguage> {
  const load = browserLanguages[language];
  if (!load) throw new Error(`No guest is registered for ${language}.`);
  return load();
}

export interface RunOptions {
  /** Once it is aborted, every run fails with its reason. */
  signal?: AbortSignal | undefined;
  /** Standard error is printed among standard output, in red. */
  oneScreen?: boolean | undefined;
}

/** Runs programs in workers, one worker for each language. */
export class Workers {
  private readonly workers = new Map<string, GuestWorker>();

  constructor(private readonly startThread: StartThread) {}

  /** Starts the worker ahead of the first run. */
  async warm(program: ProgramSpec): Promise<void> {
    await this.workerOf(await browserLanguageOf(program)).start();
  }

  open(order: BuildOrder, options: RunOptions = {}): Promise<Runner> {
    return withSuiteBuilds(order, (whole) => this.build(whole, options));
  }

  private async build(order: BuildOrder, { signal, oneScreen }: RunOptions): Promise<Runner> {
    signal?.throwIfAborted();
    const language = await browserLanguageOf(order.program);
    const prepared = await language.prepare(order);
    const close = async (): Promise<void> => {};
    if ('kind' in prepared) return { run: async () => createRecording(prepared), close };
    const { cpuSeconds, memoryMiB, outputKiB } = order.limits;
    const [worker, skipped, hangs] = [this.workerOf(language), new SkippedStatements(), new KnownHangs()];
    const cpuMs = cpuSeconds * 1000 * language.slowness;
    const shared = { program: randomWord(), settings: prepared.settings, cpuMs, memoryMiB, oneScreen };

    async function record(job: Job, player: Player, reference: Runner | undefined): Promise<Recording> {
      if (job.trace) traced ??= await trace?.();
      const ready = (await language.forJob?.(job)) ?? job;
      const last = await skipped.run(job, (skip) => {
        const launch = {
          ...shared,
          ...(job.trial && { cpuMs: job.trial.cpuMs * language.slowness }),
          token: randomWord(),
          files: overlay(programFiles, { ...(job.trace && traced), ...job.files }),
          draws: hookDrawsOf(job),
          job: { ...hookJobOf(ready, order.program.main, skip), ahead: undefined },
        };
        return new RepeatedRun({ worker, launch, job, player, reference, signal, outputBytes: outputKiB * 1024 }).run();
      });
      hangs.note(job, last);
      return last.recording;
    }

    const { files: programFiles, notes = [], traced: trace } = prepared;
    let traced: FileChanges | undefined;
    // One job at a time, so that a hang is known before the next job would repeat it.
    const inTurn = pLimit(1);
    const run: Runner['run'] = (job, player, reference) =>
      inTurn(async () => {
        signal?.throwIfAborted();
        const recording = hangs.recordingOf(job) ?? (await record(job, player, reference));
        recording.notes.unshift(...notes);
        return recording;
      });
    return { run, close };
  }

  async close(): Promise<void> {
    await Promise.all([...this.workers.values()].map((worker) => worker.end()));
  }

  private workerOf({ guest }: BrowserLanguage): GuestWorker {
    const worker = this.workers.get(guest) ?? new GuestWorker(guest, this.startThread);
    this.workers.set(guest, worker);
    return worker;
  }
}
