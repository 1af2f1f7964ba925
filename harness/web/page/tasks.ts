/** The page's side of the grader, which is in a worker so that nothing it does can hold up the editor or Stop. */
import { proxy, type Remote, wrap } from 'comlink';
import { messageOf } from '../../core/support/errors.js';
import type { Course } from '../course.js';
import { element } from './dom.js';
import { startFrame } from './frames.js';
import type { PageHost } from './grading/platform.js';
import type { Session } from './grading/session.js';
import { readPart, wholePage } from './parts.js';

/** A grader that has not heard of a stop by then is stuck, as in a pattern of the spec's, and is replaced. */
const patienceMs = 5000;

interface Started {
  session: Remote<Session>;
  worker: Worker;
}

async function start(course: Course): Promise<Started> {
  await wholePage;
  const script = new Blob([(await readPart('grader.js')) as BlobPart], { type: 'text/javascript' });
  const worker = new Worker(URL.createObjectURL(script));
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(`The grader did not start: ${message}`));
  });
  const host: PageHost = { readPart, startFrame: (...given) => proxy(startFrame(...given)) };
  const Remote = wrap<typeof Session>(worker);
  return { session: await Promise.race([new Remote(course, proxy(host)), failed]), worker };
}

/** Runs one task at a time: a check, a game or a trace. A new one stops the old. */
export class Tasks {
  private started: Promise<Started>;
  private running: AbortController | undefined;

  constructor(private readonly course: Course) {
    this.started = start(course);
  }

  warm = async (): Promise<void> => (await this.started).session.warm();

  /** Once `signal` is aborted, the task must write nothing more to the page. `onStop` is its last word. */
  async run(task: (session: Remote<Session>, signal: AbortSignal) => Promise<void>, onStop: () => void): Promise<void> {
    this.stop();
    const own = new AbortController();
    this.running = own;
    own.signal.onabort = onStop;
    this.showStop();
    try {
      const { session } = await this.started;
      own.signal.throwIfAborted();
      await task(session, own.signal);
    } catch (error) {
      if (!own.signal.aborted) throw error;
    } finally {
      if (this.running === own) this.running = undefined;
      this.showStop();
    }
  }

  stop(): void {
    const { running } = this;
    if (!running) return;
    this.running = undefined;
    running.abort();
    this.showStop();
    this.started = this.started.then(async (started) => {
      const heard = started.session.stop().then(() => true);
      if (await Promise.race([heard, new Promise((resolve) => setTimeout(resolve, patienceMs))])) return started;
      started.worker.terminate();
      for (const frame of document.querySelectorAll('iframe')) frame.remove();
      return start(this.course);
    });
  }

  /** A button that is really disabled would lose the focus. */
  private showStop(): void {
    element('stop').ariaDisabled = String(!this.running);
  }
}

/** An error keeps only its name and its message on the way from the worker. */
export const wordsOf = (error: unknown): string =>
  (error as Error).name === 'UsageError'
    ? messageOf(error)
    : `stepgrade itself went wrong: ${messageOf(error)} Try a recent Chrome, Edge or Firefox.`;
