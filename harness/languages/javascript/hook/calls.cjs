// Loads the program without starting it, and runs a case's statements.
const { existsSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { progress } = require('./chance.cjs');
const { open } = require('./descriptors.cjs');
const { fromWire, toWire } = require('./values.cjs');
const wire = require('./wire.cjs');

/** @param {any} job a HookJob @param {any} scope @param {string} main @param {boolean} isModule */
async function runCalls(job, scope, main, isModule) {
  const load = (path) => (isModule ? import(pathToFileURL(path).href) : require(path));
  const own = new Map();
  let exported;
  let mishap;
  try {
    exported = await load(main);
  } catch (error) {
    // The functions that were declared can still be graded.
    mishap = error;
  }
  const placeOf = (name) =>
    Object.hasOwn(scope.functions, name) ? { file: job.main, line: scope.functions[name].line } : undefined;

  async function find(dotted) {
    const [first, ...rest] = dotted.split('.');
    const sibling =
      rest.length > 0 && ['.js', '.mjs', '.cjs'].map((ending) => join(dirname(main), first + ending)).find(existsSync);
    let found = own.has(first) ? { value: own.get(first) } : scope.get(first);
    found ??=
      first in Object(exported) ? { value: exported[first] } : sibling ? { value: await load(sibling) } : undefined;
    for (const part of rest)
      found = part in Object(found?.value) ? { value: found.value[part], holder: found.value } : undefined;
    return found;
  }

  async function need(name) {
    const found = await find(name);
    if (!found && mishap) throw mishap;
    return (
      found ??
      wire.fail({
        kind: 'missing',
        name,
        defined: Object.keys(scope.functions).map((other) => ({ name: other, at: placeOf(other) })),
      })
    );
  }

  async function execute({ callee: name, args, value }) {
    if (!name) return fromWire(value);
    const { value: callee, holder } = await need(name);
    const values = await Promise.all(
      args.map(async (arg) => ('name' in arg ? (await need(arg.name)).value : fromWire(arg.value))),
    );
    const at = placeOf(name);
    if (at) wire.send({ t: 'definition', at });
    if (typeof callee !== 'function') wire.fail({ kind: 'missing', name, defined: [] });
    if (at && scope.functions[name].empty) wire.fail({ kind: 'unwritten', name, at });
    const isClass = /^class\b/.test(Function.prototype.toString.call(callee)) || /(^|\.)[A-Z][^.]*$/.test(name);
    return isClass && callee.prototype ? new callee(...values) : callee.apply(holder, values);
  }

  for (const [name, value] of Object.entries(job.variables)) scope.set(name, fromWire(value));
  scope.loading = false;
  progress.drawn = 0;
  open.clear();
  wire.send({ t: 'loaded' });
  wire.forgetPlace();
  try {
    for (let round = 0; round < job.repeat; round++) {
      let value;
      for (const statement of job.call) {
        value = await execute(statement);
        if (statement.target) own.set(statement.target, value);
      }
      wire.send({ t: 'returned', value: toWire(value) });
    }
  } catch (error) {
    throw error instanceof ReferenceError && mishap ? mishap : error;
  }
  const inspected = {};
  for (const name of job.inspect) {
    const found = await find(name);
    if (found) inspected[name] = toWire(found.value);
  }
  wire.send({ t: 'done', inspected, openFiles: [...open.values()].filter(({ at }) => at) });
  wire.leave(0);
}

module.exports = { runCalls };
