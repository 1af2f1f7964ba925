import { randomBytes } from 'node:crypto';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Limits } from '../../core/model/assignment.js';
import { type FileEntry, overlay } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import { createRecording, type Player, type Recording, type Runner } from '../../core/model/recording.js';
import { type LoadAttempt, SkippedStatements } from '../../core/protocol/skipped-statements.js';
import type { ConfinementSettings, Isolation } from '../sandbox/confined-process.js';
import { diskBytesFor } from '../sandbox/workspace.js';
import { digest } from '../system/cache.js';
import type { Executable, Runtime } from './executable.js';
import { Launcher, type Request } from './launcher.js';
import { LiveRun, type RunSetting } from './live-run.js';
import { TimeBudget } from './time-budget.js';

export interface Confinement {
  isolation: Isolation;
  /** Paths that programs must not see. */
  secrets: string[];
  /** How many runs at once. */
  jobs: number;
}

type Order = Pick<RunSetting, 'job' | 'player' | 'reference' | 'executable'>;

/** Runs a program's jobs in real processes. */
export class ProcessRunner implements Runner {
  /** Launchers that wait for a job, by the kind of job that each may take. */
  private readonly free = new Map<string, Launcher[]>();
  private readonly closing: Promise<void>[] = [];
  private readonly skipped = new SkippedStatements(digest);
  private readonly inTurn: LimitFunction;
  private readonly budget: TimeBudget;
  private readonly settings: ConfinementSettings;
  private soundness: Promise<void> | undefined;

  constructor(
    private readonly executable: Executable,
    private readonly runtime: Runtime,
    private readonly limits: Limits,
    { isolation, secrets, jobs }: Confinement,
  ) {
    const { mounts, env, reservedMiB } = runtime;
    this.inTurn = pLimit(jobs);
    this.budget = new TimeBudget(limits.cpuSeconds * 1000);
    this.settings = { isolation, secrets, mounts, env, dataMiB: limits.memoryMiB + reservedMiB };
  }

  run(job: Job, player: Player, reference?: Runner): Promise<Recording> {
    return this.inTurn(async () => {
      const { server: _, ...unserved } = this.executable;
      const calling = job.call && this.executable.calling;
      const executable = calling && 'argv' in calling ? { ...unserved, command: calling } : this.executable;
      const recording =
        calling && 'kind' in calling
          ? createRecording(calling)
          : await this.skipped.run(job, (skip) => this.runOnce({ job, player, reference, executable }, skip));
      recording.notes.unshift(...(executable.notes ?? []));
      return executable.refine?.(recording) ?? recording;
    });
  }

  async close(): Promise<void> {
    const launchers = [...this.free.values()].flatMap((free) => free.splice(0));
    await Promise.all([...this.closing, ...launchers.map(({ confined }) => confined.close())]);
  }

  private async runOnce(order: Order, skip: string[]): Promise<LoadAttempt> {
    const { runtime, limits, budget } = this;
    const { executable } = order;
    const { files: changes, draws, collectFiles, hidden, ...rest } = order.job;
    const files = overlay(executable.files, changes);
    const request: Request = {
      token: randomBytes(12).toString('hex'),
      draws: draws.map(({ index, count }) => `${index}/${count}`).join(','),
      job: { ...rest, main: executable.main, skip },
      cpuMs: budget.ms,
    };
    const kind = [Boolean(hidden), executable === this.executable, diskBytesFor(files)].join();
    const free = this.free.get(kind) ?? [];
    this.free.set(kind, free);
    const launcher = this.reuse(free.pop(), files) ?? (await Launcher.open(this.settings, executable, files, request));
    try {
      const live = new LiveRun({ ...order, launcher, request, files, runtime, limits });
      const { recording, starts } = await live.run();
      // A program can end its parent, so that is our fault only if it also happens with no program.
      if (live.launcherDied) {
        this.soundness ??= Launcher.assertSound(this.settings, executable);
        await this.soundness;
      }
      const { ending } = recording;
      if (ending.kind !== 'limit') budget.ended(live.monitor.cpuMs - runtime.startupMs);
      else if (ending.limit !== 'output') budget.hung();
      launcher.reusable &&= launcher.processes().length === 0;
      if (!launcher.reusable) await launcher.confined.stop();
      if (collectFiles) collect(recording, launcher, files);
      return { recording: withoutPath(recording, launcher.confined.root), starts };
    } catch (error) {
      launcher.reusable = false;
      throw error;
    } finally {
      if (launcher.reusable) free.push(launcher);
      else await launcher.confined.close();
    }
  }

  private reuse(launcher: Launcher | undefined, files: FileEntry[]): Launcher | undefined {
    if (launcher?.reusable && resets(launcher, files)) return launcher;
    if (launcher) this.closing.push(launcher.confined.close());
    return undefined;
  }
}

function resets({ confined }: Launcher, files: FileEntry[]): boolean {
  try {
    confined.workspace.reset(files);
    return true;
  } catch {
    return false;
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
function withoutPath(recording: Recording, root: string): Recording {
  const clean = (text: string): string => text.replaceAll(`${root}/work/`, '').replaceAll(root, '/box');
  recording.stderr = clean(recording.stderr);
  for (const turn of recording.turns) turn.printed = turn.printed.replaceAll(root, '/box');
  const thrown = recording.checks.flatMap(({ raised }) => raised ?? []);
  for (const holder of [recording.ending, ...thrown]) if ('message' in holder) holder.message = clean(holder.message);
  return recording;
}
