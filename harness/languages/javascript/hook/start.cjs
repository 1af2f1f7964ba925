// Runs one job on a student's JavaScript program. See harness/run/protocol.ts.
const { readFileSync } = require('node:fs');
const Module = require('node:module');
const { resolve } = require('node:path');
const wire = require('./wire.cjs');
const { Scope } = require('./scope.cjs');

const job = JSON.parse(wire.takeVariable('JOB'));
const isModule = wire.takeVariable('MODULE') !== '';
const main = resolve(job.main);
const scope = new Scope(job);

/** @param {any} error */
function report(error) {
  const frames = wire.framesIn(String(error?.stack)).reverse();
  if (/allocation failed|Invalid (string|array) length/.test(error?.message))
    wire.fail({ kind: 'limit', limit: 'memory', at: frames.at(-1) });
  const [name, message] =
    error instanceof Error ? [error.name, error.message.split('\n')[0]] : ['a thrown value', String(error)];
  wire.fail({ kind: 'crash', error: String(name), message: message.slice(0, 1000), frames });
}

require('./chance.cjs').install(readFileSync(main, 'utf8'));
require('./clock.cjs').install();
require('./streams.cjs').install();
require('./descriptors.cjs').install();
if (isModule) Module.syncBuiltinESMExports();
Object.defineProperty(globalThis, '__stepgrade', { value: scope });

const { exit } = process;
process.exit = (...args) => {
  wire.send({ t: 'exit', at: wire.here() });
  exit(...args);
};
process.on('uncaughtExceptionMonitor', (error) => process.listenerCount('uncaughtException') === 0 && report(error));

if (job.call) require('./calls.cjs').runCalls(job, scope, main, isModule).catch(report);
else {
  process.argv[1] = main;
  Module.runMain(main);
}
