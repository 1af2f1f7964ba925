import type { FileEntry } from '../../core/model/file.js';
import { type ConfinedProcess, type ConfinementSettings, isRunning, type Launch } from './confined-process.js';
import { startConfined } from './start.js';
import { diskBytesFor } from './workspace.js';

interface Order {
  key: string;
  settings: ConfinementSettings;
  launch: Launch;
  files: FileEntry[];
}

interface Spare {
  key: string;
  confined: ConfinedProcess;
}

/** Confined processes that are started before they are asked for. None has run a job, so each is as good as a new one. */
export class Spares {
  private readonly asked: Order[] = [];
  private readonly ready: Spare[] = [];

  constructor(private readonly most: number) {}

  /** Does the work of `startConfined`, for a command that does nothing until it is given a job. */
  async start(settings: ConfinementSettings, launch: Launch, files: FileEntry[]): Promise<ConfinedProcess> {
    const key = JSON.stringify([settings, launch, diskBytesFor(files)]);
    if (this.asked.length < this.most) this.asked.push({ key, settings, launch, files });
    const index = this.ready.findIndex((spare) => spare.key === key && isRunning(spare.confined.child));
    if (index < 0) return startConfined(settings, launch, files);
    const [{ confined }] = this.ready.splice(index, 1) as [Spare];
    try {
      confined.workspace.reset(files);
      return confined;
    } catch {
      await confined.close();
      return startConfined(settings, launch, files);
    }
  }

  /** Starts the like of what was asked for since the last time. One that does not start is not missed. */
  async renew(): Promise<void> {
    await this.close();
    const starting = this.asked.splice(0).map(async ({ key, settings, launch, files }) => {
      const confined = await startConfined(settings, launch, files);
      this.ready.push({ key, confined });
    });
    await Promise.allSettled(starting);
  }

  async close(): Promise<void> {
    await Promise.all(this.ready.splice(0).map(({ confined }) => confined.close()));
  }
}
