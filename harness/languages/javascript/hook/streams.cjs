// Standard input and output for a program that uses streams, such as node:readline.
const { Readable, Writable } = require('node:stream');
const { here } = require('./stack.cjs');
const wire = require('./wire.cjs');

/** @param {number} fd @param {(data: Buffer) => void} put */
function output(fd, put) {
  const stream = new Writable({
    write(chunk, _, done) {
      put(chunk);
      done();
    },
  });
  // Programs written for a terminal call these without asking whether they have one.
  const done = (...args) => {
    if (typeof args.at(-1) === 'function') process.nextTick(args.at(-1));
    return true;
  };
  const cursor = { clearLine: done, clearScreenDown: done, cursorTo: done, moveCursor: done };
  return Object.assign(stream, { fd, ...cursor });
}

class Streams {
  /** @param {import('./terminal.cjs').Terminal} terminal */
  constructor(terminal) {
    this.terminal = terminal;
    this.stdin = undefined;
    /** The interfaces of node:readline. */
    this.readers = new Set();
    /** Set from a prompt until it is answered. */
    this.prompted = undefined;
    this.listensAt = undefined;
    /** Which writes are the echo of what is being typed. */
    this.isEcho = () => false;
  }

  install() {
    const define = (name, get) => Object.defineProperty(process, name, { get, configurable: true, enumerable: true });
    const stdout = output(1, (data) => this.isEcho(data) || this.terminal.print(data));
    const stderr = output(2, (data) => wire.write(2, data));
    define('stdout', () => stdout);
    define('stderr', () => stderr);
    define('stdin', () => {
      this.stdin ??= this.createInput();
      return this.stdin;
    });
    process.openStdin = () => process.stdin.resume();
  }

  createInput() {
    const stream = new Readable({ read() {} });
    const shared = Object.getPrototypeOf(require('node:readline').Interface.prototype);
    const { loading } = this.terminal;
    const before = (holder, name, observe) => {
      holder[name] = new Proxy(holder[name], {
        apply(target, self, args) {
          observe(self, ...args);
          return Reflect.apply(target, self, args);
        },
      });
    };
    const noteListener = (event) => {
      if (['line', 'data', 'readable', 'keypress'].includes(event)) this.listensAt = here() ?? this.listensAt;
    };
    before(stream, 'on', (_, event) => noteListener(event));
    before(shared, 'on', (reader, event) => {
      this.readers.add(reader);
      if (reader.input === stream) noteListener(event);
    });
    before(shared, 'prompt', (reader) => {
      if (reader.input !== stream) return;
      loading.starts();
      this.prompted = { at: here() };
    });
    // After the start was left out, this is the program's end, and would leave the call nothing to read from.
    before(shared, 'close', (reader) => reader.input === stream && loading.hasSkipped && loading.starts());
    const setRawMode = (isRaw) => Object.assign(stream, { isRaw });
    return Object.assign(stream, { fd: 0, setRawMode, ref: () => stream, unref: () => stream.pause() });
  }

  get isListening() {
    const { stdin } = this;
    if (!stdin || stdin.destroyed || this.isOver) return false;
    return stdin.readableFlowing === true || stdin.listenerCount('readable') > 0;
  }

  /** The newest open interface on standard input. */
  get reader() {
    return [...this.readers].findLast(({ input, closed }) => input === this.stdin && !closed);
  }

  /** Gives the program that listens what is typed next. */
  deliver() {
    const { stdin, terminal, reader } = this;
    const at = this.prompted?.at ?? this.listensAt;
    this.prompted = undefined;
    if (terminal.left.length > 0) return void stdin.push(terminal.take(terminal.left.length));
    const input = terminal.ask(at, Boolean(stdin.isRaw && !reader?.terminal));
    if ('piped' in input) return this.deliver();
    if ('end' in input) {
      this.isOver = true;
      stdin.push(null);
    } else if ('signal' in input) this.interrupt(reader);
    else if (reader?.terminal) this.typeWithoutEcho(input.line);
    else if (stdin.isRaw) this.pressKeys([...input.line]);
    else stdin.push(`${input.line}\n`);
  }

  /** At a terminal, an interface with an output takes Ctrl-C itself. @param {any} reader */
  interrupt(reader) {
    if (reader?.output) reader.emit('SIGINT') || reader.close();
    else if (this.stdin.isRaw) this.stdin.push('\x03');
    else this.terminal.interrupt();
  }

  /** An interface with `terminal: true` writes back what is typed, which a transcript has already. @param {string} line */
  typeWithoutEcho(line) {
    this.isEcho = () => true;
    if (line) this.stdin.push(line);
    this.isEcho = (data) => {
      this.isEcho = () => false;
      return /^\r?\n$/.test(data);
    };
    this.stdin.push('\r');
    this.isEcho = () => false;
  }

  /** One character is one key. Any other line is its keys and Enter, for as long as they are wanted. @param {string[]} keys */
  pressKeys(keys) {
    for (const key of keys.length === 1 ? keys : [...keys, '\r']) if (this.stdin.isRaw) this.stdin.push(key);
  }
}

module.exports = { Streams };
