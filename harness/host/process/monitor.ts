import type { Fault } from '../../core/model/recording.js';
import { mostProcesses } from '../sandbox/confined-process.js';
import { blockedReader, canMeasure, canWatchReads, usageOf } from '../sandbox/processes.js';
import type { Launcher } from './launcher.js';

export type Limit = Extract<Fault, { kind: 'limit' }>['limit'];

export interface Watch {
  cpuMs: number;
  idleMs: number;
  memoryMiB: number;
  /** Whether reads can only be seen from outside. */
  unhooked?: boolean;
  /** Whether the recording is complete, so that the process only has to go. */
  isDecided?(): boolean;
  onLimit(limit: Limit): void;
  onRead(): void;
}

const intervalMs = 20;
/** How long a process may linger after its recording is complete. Ending it sooner would cost its launcher. */
const lingerMs = 200;

/**
 * Watches a run from outside: for its limits, and for reads that no hook tells of. Time counts only
 * while the program uses a core or sleeps, so a busy machine changes nothing. The wall clock is a backstop.
 */
export class Monitor {
  private cpuMs = 0;
  private events = 0;
  private eventsSeen = 0;
  private idleMs = 0;
  private wallMs = 0;
  private undecidedUntilMs = 0;
  private measuredAt = performance.now();
  private answered: string | undefined;
  private interrupted = false;
  private paused = false;
  private stopped = false;
  private timer: NodeJS.Timeout;

  constructor(
    private readonly launcher: Launcher,
    private readonly watch: Watch,
  ) {
    this.timer = setTimeout(() => this.tick(), watch.unhooked ? 1 : intervalMs);
  }

  /** The program printed something, or was sent a line. */
  noteEvent(): void {
    this.events++;
  }

  /** The program was sent a signal. It may handle that in another thread, or ignore it, and so stay in the same read. */
  noteInterrupt(): void {
    this.interrupted = true;
  }

  /** The program is not to blame for the time that its answer takes. */
  async pauseFor<T>(work: Promise<T>): Promise<T> {
    this.paused = true;
    try {
      return await work;
    } finally {
      this.paused = false;
      this.events++;
    }
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private tick(): void {
    const eager = this.watch.unhooked || this.answered !== undefined;
    this.timer = setTimeout(() => this.tick(), eager && !this.paused ? 1 : intervalMs);
    const wasQuiet = this.events === this.eventsSeen;
    const elapsed = performance.now() - this.measuredAt;
    if (elapsed >= intervalMs - 1) {
      this.measuredAt += elapsed;
      const limit = this.paused ? undefined : this.measure(elapsed);
      if (limit) this.watch.onLimit(limit);
    }
    // A hooked program that has just been heard from is rarely in a read that its hook missed.
    if (canWatchReads && !this.paused && !this.stopped && (eager || wasQuiet)) this.lookForRead();
  }

  private measure(elapsed: number): Limit | undefined {
    const { launcher, watch } = this;
    this.wallMs += elapsed;
    if (!watch.isDecided?.()) this.undecidedUntilMs = this.wallMs;
    else if (this.wallMs > this.undecidedUntilMs + lingerMs) return 'idle';
    if (!canMeasure) return this.wallMs > 5 * watch.cpuMs ? 'cpu' : undefined;
    // Then nobody would report the program's end.
    if (launcher.isStopped()) return 'idle';
    if (launcher.isOverfull()) return 'files';
    const processes = launcher.processes();
    const usage = usageOf(processes);
    const quiet = !usage.busy && processes.length > 0 && this.events === this.eventsSeen;
    this.idleMs = quiet ? this.idleMs + intervalMs : this.events === this.eventsSeen ? this.idleMs : 0;
    this.eventsSeen = this.events;
    this.cpuMs = Math.max(this.cpuMs, usage.cpuMs);
    if (processes.length >= mostProcesses - 8) return 'processes';
    if (usage.memoryMiB > watch.memoryMiB) return 'memory';
    if (this.cpuMs > watch.cpuMs) return 'cpu';
    return this.idleMs > watch.idleMs || this.wallMs > 10_000 + 20 * watch.cpuMs ? 'idle' : undefined;
  }

  private lookForRead(): void {
    const find = (): string | undefined => blockedReader(this.launcher.processes(), this.launcher.input());
    const reader = find();
    if (reader === undefined) return;
    if (reader === this.answered && (!this.interrupted || usageOf(this.launcher.processes()).busy)) return;
    // All that it wrote before it blocked, a hook's frame too, is taken in before this callback runs.
    const { events } = this;
    setImmediate(() => {
      if (this.stopped || this.paused || this.events !== events || find() !== reader) return;
      this.answered = reader;
      this.interrupted = false;
      this.watch.onRead();
    });
  }
}
