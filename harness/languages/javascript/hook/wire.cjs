// Frames to the harness, and its answers. See core/model/protocol.ts. It is the Link of ./portable.
const { readSync, writeSync } = require('node:fs');
const { framesOf, here, lineHere } = require('./stack.cjs');

/** @param {string} name @returns {string} */
function takeVariable(name) {
  const value = process.env[`STEPGRADE_${name}`] ?? '';
  delete process.env[`STEPGRADE_${name}`];
  return value;
}

const token = takeVariable('TOKEN');
const reallyExit = process.reallyExit.bind(process);
const cpuUsage = process.cpuUsage.bind(process);
const atStart = cpuUsage();
const { stringify } = JSON;
/** The frames after which the harness may read no more. */
const pauses = ['read', 'done', 'fault'];
let lastPlace = '';
/** @type {object | undefined} */
let held;
let printed = 0;
/** @type {(() => void) | undefined} */
let beforePause;

/** Retries a call on a descriptor that someone has made non-blocking. @param {() => number} call */
function blocking(call) {
  for (;;) {
    try {
      return call();
    } catch (error) {
      // An endless recursion can overflow the stack just here, and that is the program's error.
      if (error instanceof RangeError) throw error;
      if (error.code !== 'EAGAIN' && error.code !== 'EINTR') return reallyExit(0);
    }
  }
}

/** @param {number} descriptor @param {Uint8Array} data */
function write(descriptor, data) {
  for (let done = 0; done < data.length; ) done += blocking(() => writeSync(descriptor, data, done));
}

const encode = (/** @type {object} */ frame) => Buffer.from(`\0${token}${stringify(frame)}\n`);

function flush() {
  const frame = held;
  held = undefined;
  if (frame) write(1, encode(frame));
}

/** @param {object} frame */
function hold(frame) {
  if (pauses.includes(frame.t)) beforePause?.();
  flush();
  held = frame;
}

/** @param {object} frame */
function send(frame) {
  hold(frame);
  flush();
}

/** @param {Uint8Array} data */
function print(data) {
  flush();
  printed++;
  const at = here();
  const place = at ? stringify(at) : lastPlace;
  write(1, place === lastPlace ? data : Buffer.concat([encode({ t: 'at', at }), data]));
  lastPlace = place;
}

function finish() {
  beforePause?.();
  flush();
}

/** @param {number} status */
function leave(status) {
  finish();
  reallyExit(status);
}

/** @param {object} frame @returns {string} the answer, without its newline */
function ask(frame) {
  send(frame);
  lastPlace = '';
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== 10) {
    const buffer = Buffer.allocUnsafe(4000);
    const size = blocking(() => readSync(0, buffer));
    // A child process has been given the end of input, or the harness is gone.
    if (size === 0) return frame.t === 'read' ? `${token}E` : leave(0);
    chunks.push(buffer.subarray(0, size));
  }
  const line = Buffer.concat(chunks).toString().slice(0, -1);
  return line === token ? leave(0) : line;
}

/** @param {object | undefined} at @param {boolean} [key] @returns {{ line: string } | { end: true } | { signal: 'INT' } | { piped: Buffer }} */
function read(at, key) {
  const line = ask({ t: 'read', at, key });
  if (line.startsWith(`${token}B`)) return { piped: Buffer.from(line.slice(token.length + 1), 'base64') };
  return line === `${token}E` ? { end: true } : line === `${token}I` ? { signal: 'INT' } : { line };
}

/** @param {object} fault */
function fail(fault) {
  send({ t: 'fault', fault });
  leave(1);
}

function cpuMs() {
  const { user, system } = cpuUsage(atStart);
  return (user + system) / 1000;
}

const exit = (/** @type {number} */ status) => process.exit(status);

module.exports = {
  takeVariable,
  write,
  flush,
  finish,
  printed: () => printed,
  onPause(action) {
    beforePause = action;
  },
  hold,
  send,
  print,
  ask,
  read,
  fail,
  leave,
  exit,
  cpuMs,
  framesOf,
  lineHere,
};
