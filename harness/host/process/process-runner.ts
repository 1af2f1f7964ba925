import { randomUUID } from 'node:crypto';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Limits } from '../../core/model/assignment.js';
import { type FileEntry, overlay } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import { createRecording, type Player, type Recording, type Runner } from '../../core/model/recording.js';
import type { Attempt } from '../../core/protocol/attempt.js';
import { KnownHangs } from '../../core/protocol/known-hangs.js';
import { SkippedStatements } from '../../core/protocol/skipped-statements.js';
import type { ConfinementSettings, Isolation } from '../sandbox/confined-process.js';
import type { Spares } from '../sandbox/spares.js';
import { diskBytesFor } from '../sandbox/workspace.js';
import { type BigFolders, setAsideBigFolders } from './big-folders.js';
import type { Executable, Runtime } from './executable.js';
import { Launcher, type Request } from './launcher.js';
import { LauncherPool } from './launcher-pool.js';
import { LiveRun, type RunSetting } from './live-run.js';

export interface Confinement {
  isolation: Isolation;
  /** Paths that programs must not see. */
  secrets: string[];
  /** How many runs at once. */
  jobs: number;
  spares?: Spares | undefined;
}

type Order = Pick<RunSetting, 'job' | 'player' | 'reference' | 'executable'>;

/** Runs a program's jobs in real processes. */
export class ProcessRunner implements Runner {
  private readonly launchers = new LauncherPool();
  private readonly skipped = new SkippedStatements();
  private readonly hangs = new KnownHangs();
  private readonly inTurn: LimitFunction;
  private readonly settings: ConfinementSettings;
  private readonly bigFolders: BigFolders | undefined;
  private readonly spares: Spares | undefined;
  private soundness: Promise<void> | undefined;

  constructor(
    private readonly executable: Executable,
    private readonly runtime: Runtime,
    private readonly limits: Limits,
    { isolation, secrets, jobs, spares }: Confinement,
  ) {
    const { mounts, env, reservedMiB } = runtime;
    this.inTurn = pLimit(jobs);
    this.spares = spares;
    this.settings = { isolation, secrets, mounts, env, dataMiB: limits.memoryMiB + reservedMiB };
    this.bigFolders = isolation === 'bubblewrap' ? setAsideBigFolders(executable.files) : undefined;
  }

  run(job: Job, player: Player, reference?: Runner): Promise<Recording> {
    return this.inTurn(async () => {
      const recording = this.hangs.recordingOf(job) ?? (await this.record(job, player, reference));
      recording.notes.unshift(...(this.executable.notes ?? []));
      return this.executable.refine?.(recording) ?? recording;
    });
  }

  async close(): Promise<void> {
    await this.launchers.close();
    this.bigFolders?.remove();
  }

  private async record(job: Job, player: Player, reference: Runner | undefined): Promise<Recording> {
    const calling = job.call && this.executable.calling;
    if (calling && 'kind' in calling) return createRecording(calling);
    const executable = calling ? { ...this.executable, command: calling, server: undefined } : this.executable;
    const last = await this.skipped.run(job, (skip) => this.attempt({ job, player, reference, executable }, skip));
    this.hangs.note(job, last);
    return last.recording;
  }

  private async attempt(order: Order, skip: string[]): Promise<Attempt> {
    const { runtime, limits } = this;
    const { executable } = order;
    const { files: changes, draws, collectFiles, hidden, ...rest } = order.job;
    const request: Request = {
      token: randomUUID().replaceAll('-', '').slice(0, 24),
      draws: draws.map(({ index, count }) => `${index}/${count}`).join(','),
      job: { ...rest, main: executable.main, skip },
      cpuMs: limits.cpuSeconds * 1000,
    };
    const big = this.bigFolders?.isTouchedBy(changes) ? undefined : this.bigFolders;
    const files = overlay(big?.rest ?? executable.files, changes);
    const kind = [Boolean(hidden), executable === this.executable, Boolean(big), diskBytesFor(files)].join();
    const launcher =
      this.launchers.take(kind, files) ??
      (await Launcher.open({ ...this.settings, readOnly: big?.readOnly }, executable, files, request, this.spares));
    try {
      const live = new LiveRun({ ...order, launcher, request, files, runtime, limits });
      const attempt = await live.run();
      launcher.reusable &&= launcher.processes().length === 0;
      if (!launcher.reusable) await launcher.confined.stop();
      // A program can end its parent, so that is our fault only if it also happens with no program.
      if (live.launcherDied) {
        this.soundness ??= Launcher.assertSound(this.settings, executable);
        await this.soundness;
      }
      if (launcher.confined.isOverfull()) attempt.recording.ending = { kind: 'limit', limit: 'files' };
      else if (collectFiles) collect(attempt.recording, launcher, files);
      hideScratchPath(attempt.recording, launcher.confined.root);
      return attempt;
    } catch (error) {
      launcher.reusable = false;
      throw error;
    } finally {
      this.launchers.give(kind, launcher);
    }
  }
}

function collect(recording: Recording, { confined }: Launcher, files: FileEntry[]): void {
  try {
    recording.files = confined.workspace.changes(files);
  } catch {
    recording.ending = { kind: 'limit', limit: 'files' };
  }
}

/** The scratch folder has a new name in each run, and a result must not. */
function hideScratchPath(recording: Recording, root: string): void {
  const clean = (text: string): string => text.replaceAll(`${root}/work/`, '').replaceAll(root, '/box');
  recording.stderr = clean(recording.stderr);
  for (const turn of recording.turns) turn.printed = turn.printed.replaceAll(root, '/box');
  const thrown = recording.checks.flatMap(({ raised }) => raised ?? []);
  for (const holder of [recording.ending, ...thrown]) if ('message' in holder) holder.message = clean(holder.message);
}
