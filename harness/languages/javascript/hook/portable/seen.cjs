// A value as a trace shows it: a Seen of core/model/trace.ts. No getter, proxy or method of the program's is run.
const { isProxy } = require('./proxies.cjs');
const { numberToWire, privateFields } = require('./values.cjs');

/** The first two are as `traceLimits` has them. */
const most = { text: 120, parts: 60, fields: 12 };
const { getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const { toString: sourceOf } = Function.prototype;
const { getTime, toISOString } = Date.prototype;
const getterOf = (type, key) => getOwnPropertyDescriptor(type.prototype, key).get;
const collections = [Map, Set].map((type) => ({ type, size: getterOf(type, 'size'), entries: type.prototype.entries }));
const lengthOfTyped = getterOf(getPrototypeOf(Int8Array), 'length');
const patternOf = getterOf(RegExp, 'source');
const getter = Symbol('getter');

/** @param {Function} method of a built-in class @param {unknown} value @returns {any} undefined for another's object */
function tried(method, value) {
  try {
    return method.call(value);
  } catch {
    return undefined;
  }
}

/** @param {any} holder @param {PropertyKey} key @returns {any} */
function ownValue(holder, key) {
  const found = holder && !isProxy(holder) ? getOwnPropertyDescriptor(holder, key) : undefined;
  return found?.get ? getter : found?.value;
}

/** @param {object} value @returns {object[]} the nearest first */
function prototypesOf(value) {
  const parent = getPrototypeOf(value);
  return parent && !isProxy(parent) ? [parent, ...prototypesOf(parent)] : [];
}

/** @param {unknown} type */
const nameOf = (type) => (typeof ownValue(type, 'name') === 'string' && ownValue(type, 'name')) || 'Object';

/** @param {string} text */
function quoted(text) {
  const inner = JSON.stringify(text.slice(0, most.text + 1));
  return text.includes("'") ? inner : `'${inner.slice(1, -1).replaceAll('\\"', '"')}'`;
}

/** @param {unknown} value that is no object */
function textOf(value) {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'function') return '[Function]';
  if (value === getter) return '[Getter]';
  return typeof value === 'bigint' ? `${value}n` : Object.is(value, -0) ? '-0' : String(value);
}

/**
 * @typedef {object} Shape What an object holds, up to one part more than is ever shown.
 * @property {string} type
 * @property {number} [length]
 * @property {'list' | 'set' | 'map' | 'fields'} [kind] With none, `text` is all that is known.
 * @property {any[]} [parts] Pairs, for a map and for fields.
 * @property {string} [text]
 */

class Viewer {
  /** @param {(name: string) => unknown} isDefined whether the program has a class of that name at a top level */
  constructor(isDefined) {
    this.isDefined = isDefined;
    this.ids = new WeakMap();
    this.lastId = 0;
  }

  /** @param {unknown} value @returns {object} a Seen */
  see(value) {
    const state = { room: most.parts, isWhole: true, holders: [] };
    const { text, wire, shape } = this.write(value, state);
    if (shape && !this.ids.has(value)) this.ids.set(value, ++this.lastId);
    return {
      text: text.length > most.text ? `${text.slice(0, most.text - 1).replace(/[\ud800-\udbff]$/, '')}…` : text,
      type: shape?.type ?? (value === null ? 'null' : typeof value),
      length: typeof value === 'string' ? value.length : shape?.length,
      value: state.isWhole ? wire : undefined,
      id: shape && this.ids.get(value),
    };
  }

  /** @param {unknown} self @returns {[string, unknown][]} its fields, by the names that a method has for them */
  fieldsOf(self) {
    const { kind, parts } = typeof self === 'object' && self !== null ? this.shapeOf(self) : {};
    return kind === 'fields' ? parts.slice(0, most.fields).map(([key, value]) => [`this.${key}`, value]) : [];
  }

  /** @param {any} value @returns {Shape} */
  shapeOf(value) {
    if (isProxy(value)) return { type: 'Proxy', text: 'Proxy {…}' };
    const prototypes = prototypesOf(value);
    const maker = ownValue(prototypes[0], 'constructor');
    const type = prototypes.includes(Date.prototype) ? 'Date' : nameOf(maker);
    const length = Array.isArray(value) ? value.length : ArrayBuffer.isView(value) && tried(lengthOfTyped, value);
    if (typeof length === 'number') {
      const parts = Array.from({ length: Math.min(length, most.parts + 1) }, (_, index) => ownValue(value, index));
      return { type, length, kind: 'list', parts };
    }
    const collection = collections.find((other) => prototypes.includes(other.type.prototype));
    const size = collection && tried(collection.size, value);
    if (size !== undefined) {
      const [entries, isMap] = [collection.entries.call(value), collection.type === Map];
      const pairs = Array.from({ length: Math.min(size, most.parts + 1) }, () => entries.next().value);
      return { type, length: size, kind: isMap ? 'map' : 'set', parts: isMap ? pairs : pairs.map(([item]) => item) };
    }
    if (type === 'Date' && tried(getTime, value) !== undefined)
      return { type, text: tried(toISOString, value) ?? 'Invalid Date' };
    if (type === 'RegExp') return { type, text: `/${tried(patternOf, value)}/` };
    if (prototypes.includes(Error.prototype)) return { type, text: `${type}: ${messageOf(value)}` };
    // What a library's object holds is none of the student's business. Only traced code names the hook.
    const isOwn = type === 'Object' || this.isDefined(type) || tried(sourceOf, maker)?.includes('__stepgrade');
    if (!isOwn || value === globalThis) return { type, text: `${type} {…}` };
    const hidden = prototypes.flatMap((parent) => Object.entries(privateFields.get(parent)?.(value) || {}));
    const fields = keys(value).slice(0, most.parts + 1);
    return { type, kind: 'fields', parts: [...hidden, ...fields.map((key) => [key, ownValue(value, key)])] };
  }

  /** @param {any} value @returns {{ text: string, wire?: unknown, shape?: Shape }} */
  write(value, state) {
    if (typeof value !== 'object' || value === null) {
      const isNumber = typeof value === 'number' || typeof value === 'bigint';
      state.isWhole &&= !['function', 'symbol'].includes(typeof value) && !(value?.length > most.text);
      return { text: textOf(value), wire: isNumber ? numberToWire(value) : (value ?? null) };
    }
    const shape = this.shapeOf(value);
    const { type, kind, length, parts } = shape;
    if (!kind || state.holders.includes(value)) {
      state.isWhole = false;
      return { text: shape.text ?? '[Circular]', shape };
    }
    state.holders.push(value);
    const [texts, wires] = [[], []];
    for (const part of parts) {
      if (state.room-- <= 0) {
        state.isWhole = false;
        texts.push('…');
        break;
      }
      const isPair = kind === 'map' || kind === 'fields';
      const [key, item] = (isPair ? part : [null, part]).map((one) => this.write(one, state));
      const field = kind === 'fields' && /^[\w$]+$/.test(part[0]) ? part[0] : key.text;
      texts.push(isPair ? `${field}${kind === 'map' ? ' => ' : ': '}${item.text}` : item.text);
      wires.push(isPair ? [key.wire, item.wire] : item.wire);
    }
    state.holders.pop();
    const inside = texts.join(', ');
    const braced = inside ? `{ ${inside} }` : '{}';
    if (kind === 'list') return { text: `[${inside}]`, wire: wires, shape };
    if (kind !== 'fields') return { text: `${type}(${length}) ${braced}`, wire: { [`$${kind}`]: wires }, shape };
    if (type === 'Object') return { text: braced, wire: { $map: wires }, shape };
    return { text: `${type} ${braced}`, wire: { $object: type, fields: Object.fromEntries(wires) }, shape };
  }

  /** @param {unknown} error @returns {{ error: string, message: string }} */
  thrown(error) {
    const { type, text } = this.see(error);
    const isError = Object(error) === error && !isProxy(error) && prototypesOf(error).includes(Error.prototype);
    return isError ? { error: type, message: messageOf(error) } : { error: 'a thrown value', message: text };
  }
}

/** @param {object} error */
function messageOf(error) {
  const message = ownValue(error, 'message');
  return typeof message === 'string' ? message.slice(0, 1000) : '';
}

module.exports = { Viewer };
