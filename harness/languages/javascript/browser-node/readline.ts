/** node:readline, for input that comes a line at a time. The hook changes its classes, so each run has its own. */
import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';

type Listener = (line: string) => void;
interface Options {
  input: Readable;
  output?: Writable | undefined;
  prompt?: string;
}

export function readlineModules(): Record<string, object> {
  class Lines extends EventEmitter {
    readonly input: Readable;
    readonly output: Writable | undefined;
    readonly terminal = false;
    closed = false;
    private text: string;
    private asked: { answer: Listener; text: string } | undefined;
    private partial = '';

    constructor({ input, output, prompt = '> ' }: Options) {
      super();
      [this.input, this.output, this.text] = [input, output, prompt];
      const hear = (data: unknown): void => this.write(String(data));
      const end = (): void => {
        if (this.partial) this.write('\n');
        this.close();
      };
      input.on('data', hear).on('end', end).resume();
      this.once('close', () => input.off('data', hear).off('end', end));
    }

    write(text: string): void {
      const lines = (this.partial + text).split(/\r?\n/);
      this.partial = lines.pop() ?? '';
      for (const line of lines) {
        const { asked } = this;
        this.asked = undefined;
        this.text = asked?.text ?? this.text;
        if (asked) asked.answer(line);
        else this.emit('line', line);
      }
    }

    setPrompt(text: string): void {
      this.text = text;
    }

    getPrompt(): string {
      return this.text;
    }

    prompt(): void {
      this.resume().output?.write(this.text);
    }

    pause(): this {
      this.input.pause();
      return this;
    }

    resume(): this {
      this.input.resume();
      return this;
    }

    close(): void {
      if (this.closed) return;
      this.pause().closed = true;
      this.emit('close');
    }

    async *[Symbol.asyncIterator](): AsyncGenerator<string> {
      const lines: string[] = [];
      let wake = (): void => {};
      this.on('line', (line) => lines.push(line) && wake()).on('close', () => wake());
      while (lines.length > 0 || !this.closed) {
        if (lines.length > 0) yield lines.shift() as string;
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    }

    protected ask(query: string, answer: Listener): void {
      if (this.closed) throw Object.assign(new Error('readline was closed'), { code: 'ERR_USE_AFTER_CLOSE' });
      if (!this.asked) [this.asked, this.text] = [{ answer, text: this.text }, query];
      this.prompt();
    }
  }

  class WithCallbacks extends Lines {
    question(query: string, ...rest: unknown[]): void {
      if (typeof rest.at(-1) === 'function') this.ask(query, rest.at(-1) as Listener);
    }
  }

  class WithPromises extends Lines {
    question(query: string): Promise<string> {
      return new Promise((resolve) => this.ask(query, resolve));
    }
  }

  const moduleOf = (Interface: typeof Lines): object => ({
    Interface,
    createInterface: (first: Options | Readable, output?: Writable) =>
      new Interface('input' in first ? first : { input: first, output }),
  });
  const promises = moduleOf(WithPromises);
  const escapes = (code: string) => (stream: Writable) => stream.write(`\x1b[${code}`);
  const cursor = {
    clearLine: (stream: Writable, side: number) => escapes(`${side < 0 ? 1 : side > 0 ? 0 : 2}K`)(stream),
    clearScreenDown: escapes('0J'),
    cursorTo: (stream: Writable, x: number, y?: number) =>
      escapes(typeof y === 'number' ? `${y + 1};${x + 1}H` : `${x + 1}G`)(stream),
  };
  return { readline: { ...moduleOf(WithCallbacks), ...cursor, promises }, 'readline/promises': promises };
}
