// What the code that ../../source/tracing.ts puts into a student's files calls. See core/model/trace.ts.
const { Viewer } = require('./seen.cjs');

/**
 * @typedef {[own: Record<string, () => unknown>, outer: Record<string, () => unknown>]} Readers
 *
 * @typedef {object} Call One call of a function, or a file's top level.
 * @property {{ file: string, function?: string, depth: number, call: number }} place
 * @property {number} line The latest that began.
 * @property {boolean} isRunning That line is not over.
 * @property {boolean} gives Falling off its end gives a value.
 * @property {Readers} readers Those of that line.
 * @property {Map<string, string>} told Each variable as it was last sent.
 */

/** A beginner who forgets to call a function prints its text. That of an arrow ends before the last mark. */
function hideProbes() {
  Function.prototype.toString = new Proxy(Function.prototype.toString, {
    apply: (original, self) => original.call(self).replace(/ \/\*<trace\*\/.*?(\/\*trace>\*\/|$)/g, ''),
  });
}

/** @param {import('./scope.cjs').Scope} scope @param {() => boolean} isOn */
function createTracer(scope, isOn = () => !scope.loading.active) {
  const { job, link } = scope;
  const { first, resume, most } = job.trace;
  const viewer = new Viewer((name) => scope.placeOf(name));
  /** The calls that are open, but for those that wait at an `await` or a `yield`. @type {Call[]} */
  const open = [];
  /** @type {Map<string, Map<number, number>>} */
  const skipped = new Map();
  let [lines, calls, isTelling] = [0, 0, first > 0];

  function sendSkipped() {
    const counts = [...skipped];
    skipped.clear();
    for (const [file, times] of counts) link.send({ t: 'skipped', file, counts: [...times] });
  }
  link.onPause(sendSkipped);
  hideProbes();

  /** @param {Call} call @returns {Map<string, object>} */
  function variablesOf({ readers }) {
    const variables = new Map();
    for (const [isOuter, group] of readers.entries()) {
      for (const [name, read] of Object.entries(group)) {
        let value;
        try {
          value = read();
        } catch {
          // Its declaration has not run yet.
          continue;
        }
        for (const [shown, part] of name === 'this' ? viewer.fieldsOf(value) : [[name, value]])
          if (typeof part !== 'function')
            variables.set(shown, { ...viewer.see(part), outer: isOuter ? true : undefined });
      }
    }
    return variables;
  }

  /** @param {string} event @param {Call} call @param {() => object} [more] */
  function tell(event, call, more) {
    if (!isTelling || !isOn()) return;
    sendSkipped();
    const variables = variablesOf(call);
    const told = new Map([...variables].map(([name, seen]) => [name, JSON.stringify(seen)]));
    const set = [...variables].filter(([name]) => told.get(name) !== call.told.get(name));
    const unset = [...call.told.keys()].filter((name) => !told.has(name));
    const changes = { ...(set.length > 0 && { set: Object.fromEntries(set) }), ...(unset.length > 0 && { unset }) };
    link.send({ t: 'step', event, ...call.place, line: call.line, ...changes, ...more?.() });
    call.told = told;
  }

  /** @param {Call} call @param {unknown} [value] */
  function pauses(call, value) {
    const index = open.lastIndexOf(call);
    if (index >= 0) open.length = index;
    return value;
  }

  /** @param {Call} call @param {unknown} [value] */
  function resumes(call, value) {
    if (open.at(-1) === call) return value;
    pauses(call);
    open.push(call);
    return value;
  }

  /** The line is over, and the function may be too. @param {string} event @param {Call} call @param {() => object} [more] */
  function leaves(event, call, more) {
    tell(event, call, more);
    call.isRunning = false;
    pauses(call);
  }

  /** @param {Call} call @param {unknown} value */
  function returns(call, value) {
    leaves('return', call, () => ({ value: viewer.see(value) }));
    return value;
  }

  /** @param {Call} call @param {unknown} error */
  function throws(call, error) {
    if (call.isRunning) leaves('throw', call, () => ({ thrown: viewer.thrown(error) }));
    else pauses(call);
  }

  return {
    /** @param {Readers} [readers] @returns {Call} */
    begins({ line = 1, gives, ...place }, readers = [{}, {}]) {
      const call = { place: { ...place, depth: open.length, call: calls++ }, line, gives, readers, told: new Map() };
      if (place.function) tell('call', call);
      return resumes(call, call);
    },
    /** @param {Call} call @param {number} line @param {Readers} readers */
    line(call, line, readers) {
      resumes(call);
      if (!isOn()) return;
      const { file } = call.place;
      if (lines >= most) {
        sendSkipped();
        link.send({ t: 'cut' });
        link.leave(0);
      }
      isTelling = lines < first || lines >= resume;
      lines++;
      call.line = line;
      if (isTelling) tell('line', call);
      else {
        const times = skipped.get(file) ?? skipped.set(file, new Map()).get(file);
        times.set(line, (times.get(line) ?? 0) + 1);
      }
      call.readers = readers;
      call.isRunning = true;
    },
    /** The running line has made variables of its own. @param {Call} call @param {Readers} readers */
    sees(call, readers) {
      call.readers = readers;
    },
    /** @param {Call} call */
    ends(call) {
      leaves(call.place.function ? 'end' : 'ran', call, () => call.gives && { value: viewer.see(undefined) });
    },
    /** A top level cannot catch what it throws. @param {unknown} error */
    crashes(error) {
      for (const call of open.toReversed()) throws(call, error);
    },
    returns,
    throws,
    pauses,
    resumes,
  };
}

module.exports = { createTracer };
