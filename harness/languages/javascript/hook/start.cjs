// Runs one job on a student's program. See core/model/protocol.ts.
const Module = require('node:module');
const { resolve } = require('node:path');
const wire = require('./wire.cjs');
const { Idle } = require('./idle.cjs');
const { Chance } = require('./portable/chance.cjs');
const { Clock } = require('./portable/clock.cjs');
const { Loading } = require('./portable/loading.cjs');
const { createProbes } = require('./portable/probes.cjs');
const { noteProxies } = require('./portable/proxies.cjs');
const { Scope } = require('./portable/scope.cjs');
const { Streams } = require('./streams.cjs');
const { Terminal } = require('./terminal.cjs');
const { installTime, installTimers } = require('./timers.cjs');

const job = JSON.parse(wire.takeVariable('JOB'));
const now = wire.takeVariable('NOW');
/** @type {{ path: string, isModule: boolean, importsCrypto: boolean }} */
const entry = JSON.parse(wire.takeVariable('ENTRY'));
entry.path = resolve(entry.path);

// What a top-level statement sets going, such as an async function, is still that statement's doing.
const hooks = job.call && require('node:async_hooks');
const statements = hooks && new hooks.AsyncLocalStorage();
const current = { get: () => statements.getStore(), set: (statement) => statements.enterWith(statement) };

const loading = new Loading(job, wire, current);
const chance = new Chance(wire.takeVariable('DRAWS'), wire);
const clock = new Clock(now ? Number(now) : undefined);
const scope = new Scope(job, wire, loading, chance);
const terminal = new Terminal(loading, clock);
const streams = new Streams(terminal);
const idle = new Idle(streams, clock);

Math.random = function random() {
  return chance.fraction();
};
clock.install();
installTime(clock);
installTimers(clock, (action) => (loading.active ? hooks.AsyncResource.bind(action) : action));
streams.install();
require('./paths.cjs').install();
const open = require('./descriptors.cjs').install(terminal);
require('./crypto.cjs').install(chance, entry.importsCrypto);
Module.syncBuiltinESMExports();
noteProxies();
const report = job.suite && new (require('./suites/report.cjs').Report)(job.suite);
const tracer = job.trace && require('./portable/tracer.cjs').createTracer(scope, report && (() => report.isAtLast));
// ../assets/prompt-sync.js needs the terminal.
Object.defineProperty(globalThis, '__stepgrade', { value: { ...createProbes(scope), ...tracer, terminal } });

/** @type {object | undefined} */
let fault;
const { emit, exit } = process;
process.exit = (...args) => {
  loading.starts();
  wire.send({ t: 'exit', at: wire.lineHere() });
  exit(...args);
};
process.on('uncaughtExceptionMonitor', (error) => {
  tracer?.crashes(error);
  if (process.listenerCount('uncaughtException') === 0) fault ??= loading.crashed(error);
});
process.emit = (event, ...args) => {
  // The program's own listeners are told only when it really has nothing left to do.
  if (event === 'beforeExit' && idle.advance()) return true;
  // A top-level await that never settles.
  if (event === 'exit' && !fault) loading.starts();
  const wasHeard = emit.call(process, event, ...args);
  // A crash is reported last, since listeners for the exit may still print.
  if (event === 'exit') fault ? wire.fail(fault) : wire.finish();
  return wasHeard;
};

if (job.call) {
  const { runCall } = require('./call.cjs');
  runCall(entry, scope, idle, open).catch((error) => wire.fail(loading.crashed(error)));
} else {
  process.argv[1] = entry.path;
  process.execArgv = [];
  if (report) require('./suites/node-test.cjs').runSuite(report, entry.path);
  else Module.runMain(entry.path);
}
