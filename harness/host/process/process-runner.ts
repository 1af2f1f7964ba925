import { randomUUID } from 'node:crypto';
import type { LimitFunction } from 'p-limit';
import type { Limits } from '../../core/model/assignment.js';
import { type FileChanges, type FileEntry, overlay } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import { hookDrawsOf, hookJobOf } from '../../core/model/protocol.js';
import { createRecording, type Player, type Recording, type Runner } from '../../core/model/recording.js';
import type { Attempt } from '../../core/protocol/attempt.js';
import { KnownHangs } from '../../core/protocol/known-hangs.js';
import { SkippedStatements } from '../../core/protocol/skipped-statements.js';
import { insideRoot } from '../sandbox/bubblewrap.js';
import type { ConfinementSettings, Isolation } from '../sandbox/confined-process.js';
import type { Spares } from '../sandbox/spares.js';
import { diskBytesFor } from '../sandbox/workspace.js';
import { type Output, runBatch, transcribe } from './batch-run.js';
import { type BigFolders, setAsideBigFolders } from './big-folders.js';
import type { Executable, Runtime } from './executable.js';
import { type Batching, JobQueue } from './job-queue.js';
import { Launcher, type Request } from './launcher.js';
import { LauncherPool } from './launcher-pool.js';
import { LiveRun, type RunSetting } from './live-run.js';

export interface Confinement {
  isolation: Isolation;
  /** Paths that programs must not see. */
  secrets: string[];
  /** Every run and every compiler takes a turn here, whichever build it belongs to. That bounds their memory together. */
  inTurn: LimitFunction;
  spares?: Spares | undefined;
}

type Order = Pick<RunSetting, 'job' | 'player' | 'reference'>;

/** Runs a program's jobs in real processes. */
export class ProcessRunner implements Runner {
  private readonly launchers = new LauncherPool();
  private readonly skipped = new SkippedStatements();
  private readonly hangs = new KnownHangs();
  private readonly queue: JobQueue;
  private readonly settings: ConfinementSettings;
  private readonly bigFolders: BigFolders | undefined;
  private readonly spares: Spares | undefined;
  private traced: Promise<FileChanges> | undefined;
  private soundness: Promise<void> | undefined;

  constructor(
    private readonly executable: Executable,
    private readonly runtime: Runtime,
    private readonly limits: Limits,
    { isolation, secrets, inTurn, spares }: Confinement,
  ) {
    const { mounts, env, reservedMiB } = runtime;
    // Only in a sandbox do the numbers of processes show whether a job has started any.
    const hasBatches = executable.server !== undefined && isolation === 'bubblewrap';
    const batching: Batching = { admits: (job) => this.admitsToBatch(job), run: (batch) => this.runBatch(batch) };
    this.queue = new JobQueue(inTurn, hasBatches ? batching : undefined);
    this.spares = spares;
    this.settings = { isolation, secrets, mounts, env, dataMiB: limits.memoryMiB + reservedMiB };
    this.bigFolders = isolation === 'bubblewrap' ? setAsideBigFolders(executable.files) : undefined;
  }

  async run(given: Job, player: Player, reference?: Runner): Promise<Recording> {
    const { executable } = this;
    const job = executable.forJob ? await executable.forJob(given) : given;
    if ('kind' in job) return createRecording(job);
    const recording = await this.queue.run(job, {
      alone: async () => this.hangs.recordingOf(job) ?? this.record(job, player, reference),
      from: async (output) => {
        const room = this.limits.outputKiB * 1024;
        return hideScratchPath(await transcribe(output, { job, player, executable, room }), insideRoot);
      },
    });
    recording.notes.unshift(...(executable.notes ?? []));
    return executable.refine?.(recording) ?? recording;
  }

  async close(): Promise<void> {
    await this.launchers.close();
    this.bigFolders?.remove();
  }

  private async record(job: Job, player: Player, reference: Runner | undefined): Promise<Recording> {
    const last = await this.skipped.run(job, (skip) => this.attempt({ job, player, reference }, skip));
    this.hangs.note(job, last);
    return last.recording;
  }

  private attempt({ job, player, reference }: Order, skip: string[]): Promise<Attempt> {
    const { executable, runtime, limits } = this;
    const request = this.requestFor(job, skip, newToken());
    return this.withLauncher(job, request, async (launcher, files) => {
      const live = new LiveRun({ job, player, reference, executable, launcher, request, files, runtime, limits });
      const attempt = await live.run();
      await stopIfUnfit(launcher);
      // A program can end its parent, so that is our fault only if it also happens with no program.
      if (live.launcherDied) {
        this.soundness ??= Launcher.assertSound(this.settings, executable);
        await this.soundness;
      }
      if (launcher.isOverfull()) attempt.recording.ending = { kind: 'limit', limit: 'files' };
      else if (job.collectFiles) collect(attempt.recording, launcher, files);
      hideScratchPath(attempt.recording, launcher.confined.root);
      return attempt;
    });
  }

  private admitsToBatch(job: Job): boolean {
    const needsNoAnswer = job.aheadIsAll && job.standIns.length === 0;
    if (!needsNoAnswer || job.hidden || job.collectFiles) return false;
    return this.skipped.expectedFor(job) !== undefined && !this.hangs.recordingOf(job);
  }

  private runBatch(jobs: Job[]): Promise<Output[] | undefined> {
    const token = newToken();
    const requests = jobs.map((job) => ({
      ...this.requestFor(job, this.skipped.expectedFor(job) ?? [], token),
      unattended: true,
    }));
    return this.withLauncher(jobs[0] as Job, requests[0] as Request, async (launcher, files) => {
      const outputs = await runBatch(launcher, requests, this.limits.memoryMiB + this.runtime.ownMiB);
      await stopIfUnfit(launcher);
      return launcher.reusable && launcher.confined.workspace.holdsExactly(files) ? outputs : undefined;
    });
  }

  private requestFor(job: Job, skip: string[], token: string): Request {
    return {
      token,
      draws: hookDrawsOf(job),
      job: { ...hookJobOf(job, this.executable.main, skip), ...this.executable.forHook?.(job) },
      cpuMs: job.trial?.cpuMs ?? this.limits.cpuSeconds * 1000,
      edit: job.trial?.edit,
      changed: Object.keys(job.files),
    };
  }

  /** Lends a launcher whose folder holds exactly the job's files. */
  private async withLauncher<T>(
    job: Job,
    request: Request,
    use: (launcher: Launcher, files: FileEntry[]) => Promise<T>,
  ): Promise<T> {
    const { executable } = this;
    const big = this.bigFolders?.isTouchedBy(job.files) ? undefined : this.bigFolders;
    if (job.trace) this.traced ??= executable.traced?.();
    const traced = job.trace && (await this.traced);
    const files = overlay(big?.rest ?? executable.files, { ...traced, ...job.files });
    const kind = [Boolean(job.hidden), Boolean(big), diskBytesFor(files)].join();
    const launcher =
      this.launchers.take(kind, files) ??
      (await Launcher.open({ ...this.settings, readOnly: big?.readOnly }, executable, files, request, this.spares));
    try {
      return await use(launcher, files);
    } catch (error) {
      launcher.reusable = false;
      throw error;
    } finally {
      this.launchers.give(kind, launcher);
    }
  }
}

const newToken = (): string => randomUUID().replaceAll('-', '').slice(0, 24);

async function stopIfUnfit(launcher: Launcher): Promise<void> {
  launcher.reusable &&= launcher.processes().length === 0;
  if (!launcher.reusable) await launcher.confined.stop();
}

function collect(recording: Recording, { confined }: Launcher, files: FileEntry[]): void {
  try {
    recording.files = confined.workspace.changes(files);
  } catch {
    recording.ending = { kind: 'limit', limit: 'files' };
  }
}

/** The scratch folder has a new name in each run, and a result must not. */
function hideScratchPath(recording: Recording, root: string): Recording {
  const clean = (text: string): string => text.replaceAll(`${root}/work/`, '').replaceAll(root, '/box');
  recording.stderr = clean(recording.stderr);
  for (const turn of recording.turns) turn.printed = turn.printed.replaceAll(root, '/box');
  const thrown = recording.checks.flatMap(({ raised }) => raised ?? []);
  for (const holder of [recording.ending, ...thrown]) if ('message' in holder) holder.message = clean(holder.message);
  return recording;
}
