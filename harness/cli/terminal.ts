import { createInterface, type Interface } from 'node:readline';
import { replaying } from '../author/record/observe.js';
import type { Job } from '../core/model/job.js';
import { type Input, isFault, type Recording, type Runner } from '../core/model/recording.js';
import { keyOf } from '../core/spec/template.js';

/** Typed on a line of its own, it stops the program where it waits. */
const stop = '{stop}';

/** A person's lines and keys, each when the program asks for it. */
class Keyboard {
  /** Whether the input ran out, as with Ctrl-D. */
  isClosed = false;
  private readonly isTerminal = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  private readonly input: Interface = createInterface({
    input: process.stdin,
    output: process.stdout,
    terminal: this.isTerminal,
    prompt: '',
  });
  private readonly lines = this.input[Symbol.asyncIterator]();
  private pending: Promise<IteratorResult<string>> | undefined;
  private interrupt: (() => void) | undefined;
  private isOpen = true;

  constructor(passesInterrupt: boolean) {
    this.input.on('close', () => {
      this.isOpen = false;
    });
    this.input.on('SIGINT', () => {
      if (passesInterrupt && this.interrupt) return this.interrupt();
      process.stdin.setRawMode(false);
      process.kill(process.pid, 'SIGINT');
    });
  }

  async read(printed: string): Promise<Input | undefined> {
    this.show(printed);
    // A line that was awaited when Ctrl-C came is the answer to the next read.
    this.pending ??= this.lines.next();
    const next = await new Promise<IteratorResult<string> | undefined>((resolve, reject) => {
      this.interrupt = () => resolve(undefined);
      this.pending?.then(resolve, reject);
    });
    this.interrupt = undefined;
    if (!next) {
      this.input.write(null, { ctrl: true, name: 'u' });
      process.stdout.write('^C\n');
      return { signal: 'INT' };
    }
    this.pending = undefined;
    this.isClosed = next.done === true;
    // A terminal shows what is typed by itself.
    if (next.done || !process.stdin.isTTY) process.stdout.write(`${next.value ?? ''}\n`);
    if (next.done) return { end: true };
    return next.value === stop ? undefined : (keyOf(next.value) ?? { line: next.value });
  }

  close(): void {
    this.input.close();
  }

  /** The line editor draws the last line again as it is edited, so it must have that as its prompt. */
  private show(printed: string): void {
    const start = this.isTerminal && this.isOpen ? printed.lastIndexOf('\n') + 1 : printed.length;
    process.stdout.write(printed.slice(0, start));
    if (!this.isTerminal || !this.isOpen) return;
    this.input.setPrompt(printed.slice(start));
    this.input.prompt(true);
  }
}

/** Whether the program was written to meet the end of its input, and did not just fall over it or give up at a prompt. */
function goesOnFromEnd({ ending, turns, files }: Recording): boolean {
  if (isFault(ending) || (ending.kind === 'exited' && ending.status !== 0)) return false;
  const isAtPrompt = /[^\n]$/.test(turns.at(-2)?.printed ?? '');
  return !isAtPrompt || turns.at(-1)?.printed !== '' || ending.kind === 'returned' || Object.keys(files).length > 0;
}

/**
 * Runs a job with a person as the player. Ctrl-D is the end of input for a program that goes on from it, and stops
 * any other where it waits. With `passesInterrupt`, Ctrl-C at a prompt goes to the program.
 */
export async function playInTerminal(runner: Runner, job: Job, passesInterrupt = false): Promise<Recording> {
  const keyboard = new Keyboard(passesInterrupt);
  try {
    const recording = await runner.run(job, (printed) => keyboard.read(printed));
    if (keyboard.isClosed && !goesOnFromEnd(recording))
      return await runner.run(job, replaying(recording.turns.filter(({ input }) => input && !('end' in input))));
    if (recording.ending.kind !== 'waiting') process.stdout.write(recording.turns.at(-1)?.printed ?? '');
    process.stderr.write(recording.ending.kind === 'exited' ? recording.stderr : '');
    return recording;
  } finally {
    keyboard.close();
  }
}
