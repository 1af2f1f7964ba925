/** Scripted draws override a seed, so only a run without them shows a function that sets the same one at every call. */
import { findingOf, type JudgedRun } from '../model/finding.js';
import type { Language } from '../model/language.js';
import type { Recording } from '../model/recording.js';
import type { Value } from '../model/value.js';
import type { DrawMapping } from '../play/play.js';
import { groupBy } from '../support/lists.js';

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

/** Takes a run that passed. Gives the one that fails in its place, if there is one. */
export async function withSameSeed(
  { script, recording }: JudgedRun,
  { source, language }: { source: string; language: Language },
  playUnder: (mapping: DrawMapping) => Promise<Recording>,
): Promise<JudgedRun | undefined> {
  // The first draws are spread evenly. With steeper odds, a fair function could give one value throughout.
  if (commonestShare(recording.returned.slice(0, script.outcomes?.length)) > 0.75) return undefined;
  if (!maySeed.test(source)) return undefined;
  const code = withoutComments(source, language);
  const [call, another] = script.call?.filter((statement) => 'callee' in statement) ?? [];
  // An object that the case makes anew for each call may rightly seed itself.
  if (!call || another || mayReadClock.test(code)) return undefined;
  const mayGiveSeed = [call.args, call.named ?? {}, script.variables].some((given) => Object.keys(given).length > 0);
  if (mayGiveSeed && mayTakeSeed.test(code)) return undefined;
  const unscripted = await playUnder((job) => ({ ...job, draws: [], repeat: calls }));
  // A seed that is set after the draw decides only the calls that follow.
  const later = unscripted.returned.slice(1);
  if (unscripted.ending.kind !== 'returned' || commonestShare(later) < 1) return undefined;
  const findings = [findingOf({ kind: 'same-seed', value: later[0] ?? null })];
  return { script, recording: unscripted, findings };
}
