import type { FileEntry } from '../../core/model/file.js';
import type { Launcher } from './launcher.js';

/** The launchers that wait for a job. Each takes only jobs of the kind that it was opened for. */
export class LauncherPool {
  private readonly free = new Map<string, Launcher[]>();
  private readonly closing: Promise<void>[] = [];

  /** A launcher whose folder holds exactly these files, if there is one to be had. */
  take(kind: string, files: FileEntry[]): Launcher | undefined {
    const launcher = this.free.get(kind)?.pop();
    if (launcher?.reusable && resets(launcher, files)) return launcher;
    if (launcher) this.discard(launcher);
    return undefined;
  }

  give(kind: string, launcher: Launcher): void {
    if (launcher.reusable) this.free.set(kind, [...(this.free.get(kind) ?? []), launcher]);
    else this.discard(launcher);
  }

  async close(): Promise<void> {
    for (const free of this.free.values()) for (const launcher of free.splice(0)) this.discard(launcher);
    await Promise.all(this.closing.splice(0));
  }

  private discard(launcher: Launcher): void {
    const closed = launcher.confined.close();
    // A failure is reported by `close`.
    closed.catch(() => {});
    this.closing.push(closed);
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
