// Standard input and output for a program that uses streams, such as node:readline.
const { Readable, Writable } = require('node:stream');
const clock = require('./clock.cjs');
const wire = require('./wire.cjs');

/** An interval may be an animation that ends in a prompt, or may run for ever. */
const mostTicks = 500;
let stdin;
let prompted;
let ticks = 0;

/** @param {number} fd @param {(data: Buffer) => void} put */
function output(fd, put) {
  const stream = new Writable({
    write(chunk, _, done) {
      put(chunk);
      done();
    },
  });
  return Object.assign(stream, { fd, clearLine: () => true, cursorTo: () => true, moveCursor: () => true });
}

function createInput() {
  const shared = Object.getPrototypeOf(require('node:readline').Interface.prototype);
  const { prompt } = shared;
  shared.prompt = function (...args) {
    prompted = { at: wire.here() };
    return prompt.apply(this, args);
  };
  const stream = new Readable({ read() {} });
  return Object.assign(stream, { fd: 0, setRawMode: () => stream, ref() {}, unref: () => stream.pause() });
}

/** Node has nothing left to do, so the program waits: for a line, or for a timer. */
function onIdle() {
  const listens = stdin && !stdin.destroyed && (stdin.readableFlowing || stdin.listenerCount('readable') > 0);
  const timed = clock.isWaitingFor(false) || clock.isWaitingFor(true);
  if (listens && (prompted || !timed || ++ticks > mostTicks)) {
    const at = prompted?.at;
    [prompted, ticks] = [undefined, 0];
    setImmediate(() => stdin.push(wire.ask({ t: 'read', at })));
  } else if (timed) setImmediate(clock.fireNext);
}

function install() {
  const define = (name, get) => Object.defineProperty(process, name, { get, configurable: true, enumerable: true });
  const [stdout, stderr] = [output(1, wire.print), output(2, (data) => wire.write(2, data))];
  define('stdout', () => stdout);
  define('stderr', () => stderr);
  define('stdin', () => {
    stdin ??= createInput();
    return stdin;
  });
  process.openStdin = () => process.stdin.resume();
  process.on('beforeExit', onIdle);
}

module.exports = { install };
