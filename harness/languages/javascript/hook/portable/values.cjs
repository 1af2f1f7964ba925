// JavaScript's values in the harness's form, and back. See core/model/value.ts.
const most = { depth: 48, size: 2 ** 19 };
/** For each class with private fields, by its prototype: what reads them. */
const privateFields = new WeakMap();
const tooLarge = Symbol('too large');
const notData = Symbol('not data');

const tagOf = (/** @type {unknown} */ value) => Object.prototype.toString.call(value).slice(8, -1);
const isObject = (/** @type {unknown} */ value) => typeof value === 'object' && value !== null;

/** @param {object} value @returns {object[]} its prototypes, the nearest first */
function prototypesOf(value) {
  const parent = Object.getPrototypeOf(value);
  return parent ? [parent, ...prototypesOf(parent)] : [];
}

/** @param {any} value @returns {string} */
const classOf = (value) => String(Object.getPrototypeOf(value)?.constructor?.name || 'Object');

/** @param {any} value @returns {Record<string, unknown> | undefined} undefined if what it holds cannot be read */
function fieldsOf(value) {
  const tag = tagOf(value);
  if (tag === 'Date') return { time: value.toJSON() };
  if (tag === 'RegExp') return { source: value.source, flags: value.flags };
  if (tag === 'Error') return { message: value.message, ...value };
  if (tag !== 'Object') return undefined;
  return Object.assign({}, ...prototypesOf(value).map((parent) => privateFields.get(parent)?.(value)), value);
}

/** @param {number | bigint} value */
function numberToWire(value) {
  if (Number.isSafeInteger(Number(value))) return Number(value);
  if (typeof value === 'bigint' || Number.isInteger(value)) return { $int: String(BigInt(value)) };
  return Number.isFinite(value) ? value : { $float: String(value).replace('Infinity', 'inf').toLowerCase() };
}

/**
 * @param {unknown} root
 * @param {number} room roughly, in characters
 * @param {(type: string) => object} other
 * @param {Set<null | undefined>} [nothings] is told which of the two were met
 */
function convert(root, room, other, nothings) {
  const holders = [];
  const all = (items) => Array.from(items, visit);

  function inside(value) {
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)) return all(value);
    if (value instanceof Set) return { $set: all(value) };
    if (value instanceof Map) return { $map: all(value) };
    const [name, fields] = [classOf(value), fieldsOf(value)];
    if (!fields) return other(tagOf(value));
    const entries = all(Object.entries(fields));
    return name === 'Object' ? { $map: entries } : { $object: name, fields: Object.fromEntries(entries) };
  }

  function visit(value) {
    room -= isObject(value) || typeof value === 'function' ? 2 : String(value).length + 1;
    if (room < 0 || holders.length > most.depth) throw tooLarge;
    if (value === undefined || value === null) {
      nothings?.add(value);
      return null;
    }
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number' || typeof value === 'bigint') return numberToWire(value);
    if (typeof value !== 'object') return other(typeof value);
    if (holders.includes(value)) return other('cycle');
    holders.push(value);
    const wire = inside(value);
    holders.pop();
    return wire;
  }
  return visit(root);
}

/** @param {unknown} value @returns {{ value: any, isUndefined?: true }} `isUndefined` if that is what each null in it was */
function resultToWire(value) {
  const nothings = new Set();
  try {
    const wire = convert(value, most.size, (type) => ({ $other: type, text: `[${type}]` }), nothings);
    return nothings.has(undefined) && !nothings.has(null) ? { value: wire, isUndefined: true } : { value: wire };
  } catch (error) {
    // Reading an object can run the student's code, which can throw.
    const what = error === tooLarge ? 'too large to compare' : 'that cannot be read';
    return { value: { $other: typeof value, text: `[${typeof value} ${what}]` } };
  }
}

const toWire = (/** @type {unknown} */ value) => resultToWire(value).value;

/** @param {unknown} value @returns {unknown} undefined unless it is all data, and at most 64 KiB */
function dataToWire(value) {
  try {
    return convert(value, 2 ** 16, () => {
      throw notData;
    });
  } catch {
    return undefined;
  }
}

/**
 * @param {any} value
 * @param {(name: string) => any} classNamed
 * @param {unknown} [like] what it replaces, which tells a Map from an object and a BigInt from a number
 * @returns {any}
 */
function fromWire(value, classNamed, like) {
  if (!isObject(value)) return typeof like === 'bigint' && Number.isInteger(value) ? BigInt(value) : value;
  const revive = (item, old) => fromWire(item, classNamed, old);
  const entries = (pairs) => pairs.map(([key, item]) => [revive(key), revive(item, like?.[key])]);
  const items = Array.isArray(value) ? value : value.$tuple;
  if (items) return items.map((item, index) => revive(item, like?.[index]));
  if ('$set' in value) return new Set(revive(value.$set));
  if ('$int' in value) return typeof like === 'number' ? Number(value.$int) : BigInt(value.$int);
  if ('$float' in value) return Number(value.$float.replace('inf', 'Infinity'));
  if ('$map' in value) {
    const isMap = like instanceof Map || value.$map.some(([key]) => isObject(key));
    return isMap ? new Map(revive(value.$map)) : Object.fromEntries(entries(value.$map));
  }
  if (!('$object' in value)) return value.text;
  const fields = Object.fromEntries(entries(Object.entries(value.fields)));
  if (value.$object === 'Date') return new Date(fields.time);
  if (value.$object === 'RegExp') return new RegExp(fields.source, fields.flags);
  const prototype = classNamed(value.$object)?.prototype ?? Object.prototype;
  return Object.create(prototype, Object.getOwnPropertyDescriptors(fields));
}

const alike = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  JSON.stringify(toWire(a)) === JSON.stringify(toWire(b));

/** Makes `target` hold what `source` does, for all who have it. Parts that are alike stay the objects that they are. */
function copyInto(/** @type {any} */ target, /** @type {any} */ source) {
  if (!isObject(target) || !isObject(source) || alike(target, source)) return;
  if (target instanceof Set || target instanceof Map) {
    target.clear();
    for (const [key, item] of source.entries?.() ?? [])
      target instanceof Set ? target.add(item) : target.set(key, item);
    return;
  }
  for (const key of Object.keys(target)) if (!Object.hasOwn(source, key)) Reflect.deleteProperty(target, key);
  for (const [key, item] of Object.entries(source))
    if (!Object.hasOwn(target, key) || !alike(target[key], item)) Reflect.set(target, key, item);
  if (Array.isArray(target) && Array.isArray(source)) Reflect.set(target, 'length', source.length);
}

module.exports = {
  numberToWire,
  resultToWire,
  toWire,
  dataToWire,
  fromWire,
  copyInto,
  classOf,
  prototypesOf,
  privateFields,
};
