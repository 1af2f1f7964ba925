import { oneLine } from '../core/support/text.js';

const barLength = 24;

const clock = (seconds: number): string =>
  seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;

/** A bar with the time left on a terminal, and a line for each item elsewhere. */
export class Progress {
  private readonly started = performance.now();
  private done = 0;
  private worked = 0;

  constructor(private readonly total: number) {}

  /** Without a `line`, the item took no work. */
  advance(line?: string): void {
    const { total } = this;
    const done = ++this.done;
    if (line !== undefined) this.worked++;
    if (!process.stderr.isTTY) {
      if (line) process.stderr.write(`[${done}/${total}] ${oneLine(line)}\n`);
      return;
    }
    const bar = '█'.repeat(Math.round((barLength * done) / total)).padEnd(barLength, '░');
    const left =
      this.worked > 2
        ? `, about ${clock((((performance.now() - this.started) / this.worked) * (total - done)) / 1000)} left`
        : '';
    process.stderr.write(`\r\x1b[K${done < total ? `${bar} ${done} of ${total}${left}` : ''}`);
  }
}

/** Tells the user something on standard error, over a bar if there is one. */
export function say(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${oneLine(text)}\n`);
}
