// What a program throws, in the harness's form, and back.
const { classOf, prototypesOf, toWire } = require('./values.cjs');

/** @param {any} error @param {import('./link.cjs').Link} link @returns {object} a Thrown */
function toThrown(error, link) {
  try {
    if (!(error instanceof Error)) {
      const message = typeof error === 'object' ? JSON.stringify(error) : String(error);
      return { error: 'a thrown value', message: message.slice(0, 1000), frames: [] };
    }
    const type = classOf(error);
    const name = type === 'Error' ? String(error.name) : type;
    const others = [...prototypesOf(error).map(({ constructor: base }) => base.name), error.name, error.code];
    const bases = [...new Set(others)].filter((base) => typeof base === 'string' && base !== name && base !== 'Object');
    // Node adds the whole paths of the files that required a module which it cannot find.
    const [message] = String(error.message).slice(0, 1000).split('\nRequire stack:');
    return { error: name, bases, message, frames: link.framesOf(error) };
  } catch {
    return { error: 'a thrown value', message: toWire(error).text ?? '', frames: [] };
  }
}

/** @param {unknown} error @param {import('./link.cjs').Link} link @returns {object} a Fault */
function toFault(error, link) {
  const thrown = toThrown(error, link);
  const isFull =
    thrown.error === 'RangeError' &&
    /allocation failed|Invalid string length|Invalid array length\s+at Array\.(push|concat)/.test(error.stack);
  return isFull ? { kind: 'limit', limit: 'memory', at: thrown.frames.at(-1) } : { kind: 'crash', ...thrown };
}

/** @param {{ error: string, bases?: string[], message: string }} raised @param {(name: string) => any} classNamed */
function fromThrown({ error, bases = [], message }, classNamed) {
  const code = 'ENOENT';
  if (error === code)
    return Object.assign(new Error(`${code}: no such file or directory, open '${message}'`), { code, path: message });
  const type = [error, ...bases].map(classNamed).find((found) => found?.prototype instanceof Error) ?? Error;
  // The constructor of a student's class may take anything, so it is not called.
  const made = Reflect.construct(Error, [message], type);
  if (type.name === error && made.name !== error) Object.defineProperty(made, 'name', { value: error });
  return bases.includes(code) ? Object.assign(made, { code }) : made;
}

module.exports = { toThrown, toFault, fromThrown };
