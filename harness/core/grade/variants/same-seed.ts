/** Scripted draws override a seed, so only a run without them shows a function that sets the same one at every call. */
import { findingOf, isSlip, type JudgedRun } from '../../model/finding.js';
import type { Language } from '../../model/language.js';
import type { Value } from '../../model/value.js';
import type { DrawMapping } from '../../play/play.js';
import { groupBy } from '../../support/lists.js';
import type { ProgramBackground } from '../background.js';
import type { Variant } from './variant.js';

/** It spares most programs the run. */
const maySeed = /seed|srand|rng|random\w{0,40}\s*\(\s*\w|mt19937|minstd|_engine/i;
/** A seed from the clock is the same within a run, but not for someone who plays. */
const mayReadClock =
  /\b(time|time_ns|clock\w*|now|today|gettimeofday|monotonic|perf_counter|currentTimeMillis|nanoTime|getTime|Date)\s*\(/;
const mayTakeSeed = /seed\w{0,40}\s*[,):=]/i;
const calls = 500;

/** A mark with a quote before it may be in a string, so such a line stays whole. */
const withoutComments = (source: string, { lineComment = '//' }: Language): string =>
  source.replace(new RegExp(`^([^'"\\n]*?)${lineComment}.*`, 'gm'), '$1');

/** The share of the calls that gave the commonest value. */
function commonestShare(returned: Value[]): number {
  const groups = [...groupBy(returned, (value) => JSON.stringify(value)).values()];
  return Math.max(...groups.map(({ length }) => length)) / returned.length;
}

/** Whether a run that passed may have done so only because its draws were scripted. */
function isSuspect({ script, recording, findings }: JudgedRun, { source, language }: ProgramBackground): boolean {
  if (!script.outcomes || !findings.every(isSlip)) return false;
  // The first draws are spread evenly. With steeper odds, a fair function could give one value throughout.
  if (commonestShare(recording.returned.slice(0, script.outcomes.length)) > 0.75) return false;
  if (!maySeed.test(source)) return false;
  const code = withoutComments(source, language);
  const [call, another] = script.call?.filter((statement) => 'callee' in statement) ?? [];
  // An object that the case makes anew for each call may rightly seed itself.
  if (!call || another || mayReadClock.test(code)) return false;
  const mayGiveSeed = [call.args, call.named ?? {}, script.variables].some((given) => Object.keys(given).length > 0);
  return !(mayGiveSeed && mayTakeSeed.test(code));
}

const unscripted: DrawMapping = (job) => (job.repeat > 1 ? { ...job, draws: [], repeat: calls } : job);

/** A call that passes fails after all if, left to its own chance, it gives one value throughout. */
export const sameSeed: Variant = (before, background) => async (item, way) => {
  const verdict = await before(item, way);
  const suspects = way.standIns ? [] : verdict.runs.filter((run) => isSuspect(run, background));
  if (suspects.length === 0) return verdict;
  const { runs } = await before(item, { ...verdict.way, mapping: unscripted });
  for (const [index, { script, recording }] of runs.entries()) {
    // A seed that is set after the draw decides only the calls that follow.
    const later = recording.returned.slice(1);
    if (!suspects.some((run) => run.script === script) || recording.ending.kind !== 'returned') continue;
    if (commonestShare(later) < 1) continue;
    const findings = [findingOf({ kind: 'same-seed', value: later[0] ?? null })];
    return { ...verdict, runs: [...verdict.runs.slice(0, index), { script, recording, findings }] };
  }
  return verdict;
};
