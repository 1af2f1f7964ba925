// Reads and writes by descriptor. readline-sync opens /dev/tty, so there is a pretended one.
const fs = require('node:fs');
const wire = require('./wire.cjs');

const terminal = 1000;
/** The files that the program has open, by descriptor. */
const open = new Map();
let raw = false;
let left = Buffer.alloc(0);

/** @param {Uint8Array} buffer @param {number} offset @param {number} length */
function readTyped(buffer, offset, length) {
  if (left.length === 0) left = Buffer.from(wire.ask({ t: 'read', at: wire.here() }));
  const size = left.copy(buffer, offset, 0, length);
  // A program that reads one key gets the first of the line, and no more of it.
  left = left.subarray(raw && length === 1 ? left.length : size);
  return size;
}

function install() {
  const { openSync, closeSync, readSync, writeSync } = fs;
  fs.openSync = (path, ...rest) => {
    if (path === '/dev/tty' || path === '/dev/stdin') return terminal;
    const descriptor = openSync(path, ...rest);
    open.set(descriptor, { name: String(path), at: wire.here() });
    return descriptor;
  };
  fs.closeSync = (descriptor) => {
    open.delete(descriptor);
    if (descriptor !== terminal) closeSync(descriptor);
  };
  fs.readSync = (descriptor, buffer, ...rest) => {
    if (descriptor !== 0 && descriptor !== terminal) return readSync(descriptor, buffer, ...rest);
    const { offset = 0, length = buffer.length - offset } =
      typeof rest[0] === 'object' ? (rest[0] ?? {}) : { offset: rest[0], length: rest[1] };
    return readTyped(buffer, offset, length);
  };
  fs.writeSync = (descriptor, data, ...rest) => {
    if (descriptor !== terminal) return writeSync(descriptor, data, ...rest);
    // In raw mode, what is written is the echo of a key.
    if (!raw) wire.print(Buffer.from(data));
    return Buffer.byteLength(data);
  };
  class TTY {
    setRawMode(mode) {
      raw = mode;
      return 0;
    }
  }
  const { binding } = process;
  process.binding = (name) => (name === 'tty_wrap' ? { TTY } : binding(name));
}

module.exports = { install, open };
