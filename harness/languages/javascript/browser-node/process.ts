/** Node's `process`, and its event loop. The hook has the timers. */
import { EventEmitter } from 'node:events';
import { type Pipes, stop } from '../../browser-types.js';
import { cwd } from './for-libraries.js';

type Task = (...args: unknown[]) => void;

const now = performance.now.bind(performance);
const { port1, port2 } = new MessageChannel();
/** Resolves once every promise that can settle has done so. */
const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    Object.assign(port1, { onmessage: resolve });
    port2.postMessage(0);
  });

export class NodeProcess {
  readonly process: EventEmitter & { exitCode?: number; exit(status?: number): void };
  private readonly ticks: Task[] = [];
  private readonly immediates = new Set<Task>();
  private status: number | undefined;

  constructor(
    env: Record<string, string>,
    args: string[],
    private readonly atEnd: () => void,
  ) {
    const started = now();
    const hrtime = Object.assign(() => [0, 0], { bigint: () => BigInt(Math.round(now() * 1e6)) });
    this.process = Object.assign(new EventEmitter(), {
      ...{ env, cwd, hrtime, argv: ['node', '', ...args], platform: 'linux', pid: 1 },
      ...{ version: 'v20.19.0', versions: { node: '20.19.0' } },
      uptime: () => (now() - started) / 1000,
      cpuUsage: (since?: { user: number }) => ({ user: now() * 1000 - (since?.user ?? 0), system: 0 }),
      binding() {},
      emitWarning() {},
      nextTick: (task: Task, ...given: unknown[]) => {
        if (this.ticks.push(() => task(...given)) === 1) queueMicrotask(() => this.attempt(() => {}));
      },
      reallyExit: (status: number) => this.end(status),
      exit: (status?: number) => this.exit(status),
    });
  }

  readonly setImmediate = (task: Task, ...args: unknown[]): Task => {
    const immediate = (): void => task(...args);
    this.immediates.add(immediate);
    return immediate;
  };

  readonly clearImmediate = (immediate: Task): boolean => this.immediates.delete(immediate);

  /** Pipes that end the process when they stop, and carry nothing after its end. */
  guarded(pipes: Pipes): Pipes {
    const guard = <T>(use: () => T): T => {
      try {
        if (this.status !== undefined) throw stop;
        return use();
      } catch (thrown) {
        if (thrown === stop) this.end(0);
        throw thrown;
      }
    };
    return { read: (buffer) => guard(() => pipes.read(buffer)), write: (...args) => guard(() => pipes.write(...args)) };
  }

  /** Gives the exit status. */
  async run(main: () => void): Promise<number> {
    const onunhandledrejection = (event: { reason: unknown; preventDefault(): void }): void => {
      event.preventDefault();
      this.attempt(() => this.process.emit('unhandledRejection', event.reason) || this.crash(event.reason));
    };
    Object.assign(globalThis, { onunhandledrejection });
    this.attempt(main);
    for (let isIdle = false; ; ) {
      // A rejection that nothing handles is told of one task later.
      await nextTask();
      if (this.immediates.size === 0 || this.status !== undefined) await nextTask();
      if (this.status !== undefined) return this.status;
      const [next] = this.immediates;
      if (next) this.immediates.delete(next);
      this.attempt(next ?? (isIdle ? () => this.exit() : () => this.process.emit('beforeExit', 0)));
      isIdle = !next;
    }
  }

  private attempt(task: Task): void {
    for (let next: Task | undefined = task; next && this.status === undefined; next = this.ticks.shift()) {
      try {
        next();
      } catch (error) {
        this.ticks.unshift(() => this.crash(error));
      }
    }
  }

  private crash(error: unknown): void {
    try {
      this.process.emit('uncaughtExceptionMonitor', error);
      if (!this.process.emit('uncaughtException', error)) this.exit(1);
    } catch {
      this.end(1);
    }
  }

  private exit(status = this.process.exitCode ?? 0): void {
    const { process } = this;
    process.exit = (again = status) => this.end(again);
    process.exitCode = status;
    process.emit('exit', status);
    this.end(process.exitCode & 255);
  }

  /** A program can catch what this throws, so the probe in each of its loops throws it again. */
  private end(status: number): never {
    if (this.status === undefined) this.atEnd();
    this.status ??= status;
    const turn = (): never => this.end(status);
    Object.assign(Reflect.get(globalThis, '__stepgrade') ?? {}, { turn });
    throw stop;
  }
}
