import pLimit from 'p-limit';
import type { Greeting, Order, Outcome, Port, Report } from './messages.js';

export interface Thread {
  /** Ends it. Gives false if it had died already, which a thread does when its memory runs out. */
  end(): Promise<boolean>;
}

/** Runs a guest's worker.js in a thread, and greets it with the port and the guest's other parts. */
export type StartThread = (guest: string, port: Greeting['port'], onError: (message: string) => void) => Thread;

export interface Ran extends Outcome {
  /** Standard output, cut at each answer that was taken. */
  printed: Uint8Array[];
}

interface Started {
  thread: Thread;
  port: Port<Report, Order>;
}

/** The hook stops most programs at their limit, and names the line. This is for the rest. */
const graceMs = 3000;
/** A guest loads a test framework before a suite's own time begins. */
const frameworkMs = 15_000;

/** A run that is no longer wanted gets this long to end by itself, since a new worker is slow to start. */
const abortMs = 250;

/** The worker of one language. It does one run at a time, and is replaced when a run leaves it unfit. */
export class GuestWorker {
  private readonly inTurn = pLimit(1);
  private started: Promise<Started> | undefined;

  constructor(
    private readonly guest: string,
    private readonly startThread: StartThread,
  ) {}

  start(): Promise<Started> {
    this.started ??= new Promise((resolve, reject) => {
      const { port1: port, port2 } = new MessageChannel() as unknown as {
        port1: Started['port'];
        port2: Greeting['port'];
      };
      const fail = (message: string): void => {
        reject(new Error(`The worker did not start: ${message}`));
        if (!isReady) thread.end();
      };
      let isReady = false;
      const thread = this.startThread(this.guest, port2, fail);
      port.onmessage = ({ data }) => {
        if (data.t === 'broken') return fail(data.message);
        isReady = true;
        resolve({ thread, port });
      };
    });
    return this.started;
  }

  run(order: Order, signal?: AbortSignal): Promise<Ran> {
    return this.inTurn(async () => {
      const { port } = await this.start();
      signal?.throwIfAborted();
      const printed: Uint8Array[] = [];
      const watchdogs: ReturnType<typeof setTimeout>[] = [];
      let onAbort = (): void => {};
      const last = await new Promise<Report | undefined>((resolve) => {
        port.onmessage = ({ data }) => (data.t === 'printed' ? printed.push(data.data) : resolve(data));
        const { cpuMs, job } = order.launch;
        const allow = (ms: number): void => void watchdogs.push(setTimeout(() => resolve(undefined), ms));
        allow(cpuMs + graceMs + (job.suite ? frameworkMs : 0));
        onAbort = () => allow(abortMs);
        signal?.addEventListener('abort', onAbort);
        port.postMessage(order);
      });
      for (const watchdog of watchdogs) clearTimeout(watchdog);
      signal?.removeEventListener('abort', onAbort);
      const wasAlive = last?.t === 'over' || (await this.end());
      // After a stop, the student will soon check again. Whoever does so hears of a failure to start.
      if (signal?.aborted) this.start().catch(() => {});
      signal?.throwIfAborted();
      if (last?.t === 'over') return { ...last.outcome, printed };
      if (last?.t === 'broken') throw new Error(last.message);
      return { end: wasAlive ? 'unresponsive' : 'died', printed, stderr: new Uint8Array(), files: {} };
    });
  }

  /** The next run starts another. Gives false if it had died already. */
  async end(): Promise<boolean> {
    const started = await this.started?.catch(() => undefined);
    this.started = undefined;
    started?.port.close();
    return started?.thread.end() ?? true;
  }
}
