import { randomBytes } from 'node:crypto';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Limits } from '../../core/model/assignment.js';
import { type FileEntry, overlay } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Player, Recording, Runner } from '../../core/model/recording.js';
import { Recorder } from '../../core/play/recorder.js';
import type { BoxSettings, Isolation } from '../sandbox/box.js';
import { Conversation } from './conversation.js';
import type { Executable, Runtime } from './executable.js';
import { Lane, type Request } from './lane.js';
import { TimeBudget } from './time-budget.js';

export interface Confinement {
  isolation: Isolation;
  /** Paths that programs must not see. */
  secrets: string[];
  /** How many runs at once. */
  jobs: number;
}

/** Runs a program's jobs in real processes. */
export class ProcessRunner implements Runner {
  private readonly free: Record<'shown' | 'hidden', Lane[]> = { shown: [], hidden: [] };
  private readonly closing: Promise<void>[] = [];
  private readonly inTurn: LimitFunction;
  private readonly budget: TimeBudget;
  private readonly settings: BoxSettings;

  constructor(
    private readonly executable: Executable,
    private readonly runtime: Runtime,
    private readonly limits: Limits,
    { isolation, secrets, jobs }: Confinement,
  ) {
    this.inTurn = pLimit(jobs);
    this.budget = new TimeBudget(limits.cpuSeconds * 1000);
    this.settings = { isolation, secrets, mounts: runtime.mounts, dataMiB: limits.memoryMiB + runtime.reservedMiB };
  }

  run(job: Job, player: Player, oracle?: Runner): Promise<Recording> {
    return this.inTurn(async () => {
      const { executable, runtime, limits, budget } = this;
      const { files: changes, draws, collectFiles, hidden, ...rest } = job;
      const free = this.free[hidden ? 'hidden' : 'shown'];
      const files = overlay(executable.files, changes);
      const request: Request = {
        token: randomBytes(12).toString('hex'),
        draws: draws.map(({ index, count }) => `${index}/${count}`).join(','),
        job: { ...rest, main: executable.main, skip: [] },
        cpuMs: budget.ms,
      };
      const lane = await this.take(free.pop(), files, request);
      try {
        const recorder = new Recorder(player);
        const conversation = new Conversation({ lane, request, job, executable, runtime, limits, recorder, oracle });
        const recording = await conversation.run();
        const { ending } = recording;
        if (ending.kind !== 'limit') budget.ended(conversation.monitor.cpuMs - runtime.startupMs);
        else if (ending.limit !== 'output') budget.hung();
        lane.reusable &&= lane.processes().length === 0;
        if (!lane.reusable) await lane.box.stop();
        if (collectFiles) collect(recording, lane, files);
        return withoutPath(recording, lane.box.root);
      } catch (error) {
        lane.reusable = false;
        throw error;
      } finally {
        if (lane.reusable) free.push(lane);
        else await lane.box.close();
      }
    });
  }

  async close(): Promise<void> {
    const lanes = Object.values(this.free).flatMap((free) => free.splice(0));
    await Promise.all([...this.closing, ...lanes.map((lane) => lane.box.close())]);
  }

  private async take(lane: Lane | undefined, files: FileEntry[], request: Request): Promise<Lane> {
    if (lane?.reusable && resets(lane, files)) return lane;
    if (lane) this.closing.push(lane.box.close());
    return Lane.open(this.settings, this.executable, files, request);
  }
}

function resets(lane: Lane, files: FileEntry[]): boolean {
  try {
    lane.box.workspace.reset(files);
    return true;
  } catch {
    return false;
  }
}

function collect(recording: Recording, lane: Lane, files: FileEntry[]): void {
  try {
    recording.files = lane.box.workspace.changes(files);
  } catch {
    recording.ending = { kind: 'limit', limit: 'files' };
  }
}

/** The scratch folder has a new name in each run, and a result must not. */
function withoutPath(recording: Recording, root: string): Recording {
  const clean = (text: string): string => text.replaceAll(`${root}/work/`, '').replaceAll(root, '/box');
  recording.stderr = clean(recording.stderr);
  for (const turn of recording.turns) turn.printed = turn.printed.replaceAll(root, '/box');
  if ('message' in recording.ending) recording.ending.message = clean(recording.ending.message);
  return recording;
}
