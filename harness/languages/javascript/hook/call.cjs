// Loads the program without starting it, and has a case's statements run.
const { existsSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Calls } = require('./portable/calls.cjs');
const wire = require('./wire.cjs');

const endings = ['.js', '.mjs', '.cjs', '.ts.cjs', '.ts.mjs', '.cts.cjs', '.mts.mjs'];

/**
 * @param {{ path: string, isModule: boolean }} entry
 * @param {import('./portable/scope.cjs').Scope} scope
 * @param {import('./idle.cjs').Idle} idle
 * @param {Map<number, object>} open the files that are open
 */
async function runCall(entry, scope, idle, open) {
  const { job, loading, chance } = scope;
  const importFile = (path) => import(pathToFileURL(path).href);
  const siblingNamed = (stem) => endings.map((ending) => join(dirname(entry.path), stem + ending)).find(existsSync);
  const loadSibling = async (stem) => siblingNamed(stem) && importFile(siblingNamed(stem));

  // In a list, since what a script exports may have a `then`.
  const [exported] = entry.isModule ? [await importFile(entry.path)] : [require(entry.path)];
  const own = job.call.map(({ target }) => target);
  for (const { callee = '', loads } of job.call) {
    for (const path of loads ?? []) if (path.startsWith('./')) await loadSibling(path.replace(/.*\/|\.\w+$/g, ''));
    const [stem, name] = callee.split('.');
    if (name && !own.includes(stem) && !scope.get(stem)) await loadSibling(stem);
  }
  await idle.settled();
  // Timers that are left would never end, and are no part of the call.
  idle.clock.pending.clear();

  scope.assign(job.variables);
  loading.active = false;
  chance.drawn = 0;
  open.clear();
  wire.send({ t: 'loaded' });

  const calls = new Calls(scope, exported, loadSibling, require);
  await calls.run();
  await idle.settled();
  const openFiles = [...open.values()].filter(({ at }) => at);
  wire.send({ t: 'done', inspected: await calls.inspect(job.inspect), openFiles });
  wire.leave(0);
}

module.exports = { runCall };
