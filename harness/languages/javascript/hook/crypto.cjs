// Scripts crypto.randomInt, and makes the other draws of node:crypto the same in every run.
const Module = require('node:module');
const { divert } = require('./descriptors.cjs');

/** @param {import('./portable/chance.cjs').Chance} chance @param {any} crypto */
function replace(chance, crypto) {
  const { randomInt } = crypto;
  crypto.randomInt = (...args) => {
    const done = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    // It throws what it should for bounds that are wrong.
    randomInt(...args);
    const [low, limit] = args[1] === undefined ? [0, args[0]] : args;
    const value = low + Math.floor(chance.fraction({ range: limit - low, low }) * (limit - low));
    return done ? process.nextTick(done, undefined, value) : value;
  };

  const fill = (way, view) => {
    chance.fraction({ unscripted: `crypto.${way}` });
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = chance.seeded() * 256;
    return view;
  };
  const randomUUID = () => {
    const bytes = fill('randomUUID', Buffer.alloc(16));
    bytes[6] = 0x40 | (bytes[6] & 0x0f);
    bytes[8] = 0x80 | (bytes[8] & 0x3f);
    return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  };
  const waits = (_, done) => done === undefined;
  divert(crypto, 'randomBytes', waits, (size) => fill('randomBytes', Buffer.alloc(size)));
  crypto.randomUUID = randomUUID;
  Object.assign(crypto.webcrypto, { randomUUID, getRandomValues: (view) => fill('getRandomValues', view) });
}

/**
 * Loading node:crypto is slow, so it is left until the program asks for it.
 * @param {import('./portable/chance.cjs').Chance} chance
 * @param {boolean} isImported by an `import`, which cannot be seen from here
 */
function install(chance, isImported) {
  let crypto;
  const load = () => {
    if (!crypto) {
      crypto = process.getBuiltinModule('node:crypto');
      replace(chance, crypto);
    }
    return crypto;
  };
  if (isImported) load();
  divert(Module.prototype, 'require', (name) => name === 'crypto' || name === 'node:crypto', load);
  const set = (value) => Object.defineProperty(globalThis, 'crypto', { value, writable: true });
  Object.defineProperty(globalThis, 'crypto', { get: () => load().webcrypto, set, configurable: true });
}

module.exports = { install };
