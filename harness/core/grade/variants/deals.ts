/** A case's picks are items, so a program that draws from fewer and fewer of them needs other draws to get them. */
import { gravest } from '../../model/finding.js';
import type { Draw } from '../../model/job.js';
import type { RecordedDraw } from '../../model/recording.js';
import { dealingWays } from '../../play/dealing.js';
import { jobFor } from '../../play/play.js';
import { isSound, lastRun } from '../verdict.js';
import type { Variant } from './variant.js';

/** Each case is tried by itself, since a library may choose its method by the size of the pool. */
export const deals: Variant = (before) => async (item, way) => {
  const verdict = await before(item, way);
  const { script, recording, findings } = lastRun(verdict);
  const finding = gravest(findings);
  if (way.mapping || script.outcomes || finding?.aspect !== 'logic') return verdict;
  if ('turn' in finding && finding.turn < (recording.draws[0]?.turn ?? 0)) return verdict;
  for (const mapping of dealingWays(script.draws, recording.draws)) {
    const dealt = await before(item, { ...way, mapping });
    const run = lastRun(dealt);
    if (isSound(dealt) && drewAsGiven(mapping(jobFor(run.script)).draws, run.recording.draws)) return dealt;
  }
  return verdict;
};

/** A program whose ranges are not those of the way has passed by luck. */
const drewAsGiven = (given: Draw[], made: RecordedDraw[]): boolean =>
  made.every(({ range }, at) => range === undefined || range === (given[at]?.count ?? range));
