// JavaScript's values in the harness's form, and back. See harness/run/value.ts.
const deepest = 20;

/** @param {unknown} value @returns {unknown} */
function toWire(value, depth = 0) {
  if (value === undefined || value === null) return null;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number')
    return Number.isFinite(value) ? value : { $float: String(value).replace('Infinity', 'inf') };
  const all = (items) => Array.from(items, (item) => toWire(item, depth + 1));
  if (depth < deepest && Array.isArray(value)) return all(value);
  if (depth < deepest && value instanceof Map) return { $map: all(value) };
  if (depth < deepest && value.constructor === Object) return { $map: all(Object.entries(value)) };
  return { $other: value.constructor?.name ?? typeof value, text: require('node:util').inspect(value).slice(0, 200) };
}

/** @param {any} value @returns {unknown} */
function fromWire(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value) || value.$tuple) return (value.$tuple ?? value).map(fromWire);
  if (value.$map) return Object.fromEntries(fromWire(value.$map));
  return value.$float ? Number(value.$float.replace('inf', 'Infinity')) : value.text;
}

module.exports = { toWire, fromWire };
