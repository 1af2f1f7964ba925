// What the code that ../../source/ puts into a student's files calls. Shown a value, a probe gives it back.
const { privateFields } = require('./values.cjs');

const turnsBetweenLooks = 2 ** 14;

/** @param {import('./scope.cjs').Scope} scope */
function createProbes(scope) {
  const { job, link, loading, chance } = scope;
  const outer = [];
  let turns = 0;
  let watcher;
  return {
    enter(file, names, lines) {
      if (loading.active) outer.push(loading.current.get());
      scope.enter(file, names, lines);
    },
    /** The statement that required this file goes on. */
    leave() {
      if (loading.active) loading.current.set(outer.pop());
    },
    skips: ([id, role, at]) => loading.skips(id, role, at),
    bind: (where, value) => scope.bind(where, value),
    fields: (type, read) => privateFields.set(type.prototype, read),
    scaled: chance.scaled.bind(chance),
    rounded: chance.rounded.bind(chance),
    shifted: chance.shifted.bind(chance),
    /** A loop has gone round many times. Most programs have none that does, and never load the file. */
    watch(...look) {
      watcher ??= new (require('./stuck.cjs').Watcher)(scope);
      return watcher.look(...look);
    },
    /** A loop goes round once more. */
    turn() {
      if (++turns < turnsBetweenLooks) return;
      turns = 0;
      if (link.cpuMs() <= job.cpuMs) return;
      loading.starts();
      link.fail({ kind: 'limit', limit: 'cpu', at: link.lineHere() });
    },
  };
}

module.exports = { createProbes };
