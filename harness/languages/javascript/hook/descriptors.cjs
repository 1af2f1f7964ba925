// The terminal as node:fs reaches it: by descriptor, or by a name such as /dev/stdin. readline-sync opens /dev/tty.
const fs = require('node:fs');
const { lineHere } = require('./stack.cjs');
const wire = require('./wire.cjs');

/** The descriptor that /dev/tty is given. */
const tty = 1000;
const devices = new Map([
  ['/dev/stdin', 0],
  ['/dev/fd/0', 0],
  ['/dev/stdout', 1],
  ['/dev/stderr', 2],
  ['/dev/tty', tty],
]);
const descriptorOf = (/** @type {unknown} */ file) => devices.get(file) ?? file;
const isKeyboard = (/** @type {unknown} */ file) => [0, tty].includes(descriptorOf(file));
const isScreen = (/** @type {unknown} */ file) => [1, 2, tty].includes(descriptorOf(file));
const encodingIn = (/** @type {any} */ options) => (typeof options === 'string' ? options : options?.encoding);

/** Gives `replacement` the calls whose first argument passes `test`. */
function divert(holder, name, test, replacement) {
  const original = holder[name];
  holder[name] = new Proxy(original, {
    apply: (target, self, args) => (test(...args) ? replacement(...args) : Reflect.apply(target, self, args)),
  });
}

/** @param {import('./terminal.cjs').Terminal} terminal @param {{ isRaw: boolean }} mode */
function installReads(terminal, mode) {
  function readInto(file, buffer, first, second) {
    const { offset = 0, length = buffer.byteLength - offset } =
      typeof first === 'object' ? (first ?? {}) : { offset: first, length: second };
    const taken = mode.isRaw ? terminal.takeRaw(length) : terminal.take(length, file === tty);
    return taken.copy(new Uint8Array(buffer.buffer, buffer.byteOffset + offset));
  }
  function readAll(_, options) {
    const data = terminal.takeAll();
    return encodingIn(options) ? data.toString(encodingIn(options)) : data;
  }
  // What the program prints before it returns to the event loop comes before the read.
  const later = (work) => new Promise((resolve) => setImmediate(resolve)).then(work);
  divert(fs, 'readSync', isKeyboard, readInto);
  divert(fs, 'readFileSync', isKeyboard, readAll);
  divert(fs, 'readFile', isKeyboard, (...args) => void setImmediate(() => args.at(-1)(null, readAll(...args))));
  divert(fs.promises, 'readFile', isKeyboard, (...args) => later(() => readAll(...args)));
  divert(fs, 'read', isKeyboard, (descriptor, ...rest) => {
    const done = rest.pop();
    const options = ArrayBuffer.isView(rest[0]) ? undefined : (rest[0] ?? {});
    const [buffer, ...range] = options ? [options.buffer ?? Buffer.alloc(16384), options] : rest;
    setImmediate(() => done(null, readInto(descriptor, buffer, ...range), buffer));
  });
  divert(
    fs,
    'createReadStream',
    (path, options) => isKeyboard(options?.fd ?? path),
    (_, options) => (encodingIn(options) ? process.stdin.setEncoding(encodingIn(options)) : process.stdin),
  );
}

/** @param {import('./terminal.cjs').Terminal} terminal @param {{ isRaw: boolean }} mode */
function installWrites(terminal, mode) {
  function put(file, data) {
    if (descriptorOf(file) === 2) wire.write(2, data);
    // What readline-sync writes in raw mode is the echo of a key.
    else if (!(file === tty && mode.isRaw)) terminal.print(data);
    return data.length;
  }
  function write(file, data, first, second) {
    if (typeof data === 'string') return put(file, Buffer.from(data, typeof second === 'string' ? second : 'utf8'));
    const { offset, length } = typeof first === 'object' ? (first ?? {}) : { offset: first, length: second };
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength).subarray(offset ?? 0);
    return put(file, typeof length === 'number' ? bytes.subarray(0, length) : bytes);
  }
  const writeAll = (file, data, options) => void put(file, Buffer.from(data, encodingIn(options)));
  divert(fs, 'writeSync', isScreen, write);
  divert(fs, 'writeFileSync', isScreen, writeAll);
  divert(fs, 'appendFileSync', isScreen, writeAll);
  divert(fs, 'write', isScreen, (...args) => void setImmediate(args.pop(), null, write(...args), args[1]));
}

/** @param {import('./terminal.cjs').Terminal} terminal @returns {Map<number, object>} the files that the program has open */
function install(terminal) {
  const mode = { isRaw: false };
  const open = new Map();
  installReads(terminal, mode);
  installWrites(terminal, mode);

  const { openSync, closeSync } = fs;
  const isDevice = (file) => isKeyboard(file) || isScreen(file);
  fs.openSync = (path, ...rest) => {
    if (devices.has(path)) return devices.get(path);
    const descriptor = openSync(path, ...rest);
    open.set(descriptor, { name: String(path), at: lineHere() });
    return descriptor;
  };
  fs.closeSync = (descriptor) => {
    open.delete(descriptor);
    if (!isDevice(descriptor)) closeSync(descriptor);
  };
  divert(fs, 'open', isDevice, (path, ...rest) => void setImmediate(rest.at(-1), null, descriptorOf(path)));
  divert(fs, 'close', isDevice, (_, done) => void (done && setImmediate(done, null)));

  class TTY {
    setRawMode(isRaw) {
      mode.isRaw = isRaw;
      return 0;
    }
  }
  // readline-sync takes this class from a private interface, so there is no public way to give it another.
  const asksForTTY = (name) => name === 'tty_wrap';
  divert(process, 'binding', asksForTTY, () => ({ TTY }));
  return open;
}

module.exports = { install, divert };
