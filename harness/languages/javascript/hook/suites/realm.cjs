// vitest and Jest run tests among globals of their own. This puts the hook's chance and tracer there.
const { Chance } = require('../portable/chance.cjs');
const { Loading } = require('../portable/loading.cjs');
const { createProbes } = require('../portable/probes.cjs');
const { Scope } = require('../portable/scope.cjs');
const wire = require('../wire.cjs');
const { Report } = require('./report.cjs');

const job = JSON.parse(wire.takeVariable('JOB'));
const report = new Report(job.suite);

/** @param {any} globals */
function install(globals) {
  const chance = new Chance(wire.takeVariable('DRAWS'), wire);
  globals.Math.random = () => chance.fraction();
  if (!job.trace) return;
  const scope = new Scope(job, wire, new Loading(job, wire, { get() {}, set() {} }), chance);
  const tracer = require('../portable/tracer.cjs').createTracer(scope, () => report.isAtLast);
  Object.defineProperty(globals, '__stepgrade', { value: { ...createProbes(scope), ...tracer } });
}

module.exports = { report, install };
