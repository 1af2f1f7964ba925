/** A case's picks are items, so a program that draws from fewer and fewer of them needs other draws to get them. */
import type { SharedReference } from '../../generate/examples.js';
import type { RunCase } from '../../model/assignment.js';
import { gravest } from '../../model/finding.js';
import type { Draw } from '../../model/job.js';
import type { RecordedDraw } from '../../model/recording.js';
import { dealingWays } from '../../play/dealing.js';
import { jobFor } from '../../play/play.js';
import { isSound, lastRun, type Verdict } from '../verdict.js';
import type { Variant } from './variant.js';

/** Each case, and each example of a generated one, is tried by itself, since a library may choose its method by size. */
export const deals =
  (reference: SharedReference | undefined): Variant =>
  (before) => {
    /** The verdict under a way of dealing that mends this one. */
    async function mended(item: RunCase, verdict: Verdict): Promise<Verdict | undefined> {
      const { script, recording, findings } = lastRun(verdict);
      const finding = gravest(findings);
      if (script.outcomes || finding?.aspect !== 'logic') return undefined;
      if ('turn' in finding && finding.turn < (recording.draws[0]?.turn ?? 0)) return undefined;
      for (const mapping of dealingWays(script.draws, recording.draws)) {
        const dealt = await before(item, { ...verdict.way, mapping });
        const run = lastRun(dealt);
        if (isSound(dealt) && drewAsGiven(mapping(jobFor(run.script)).draws, run.recording.draws)) return dealt;
      }
      return undefined;
    }

    return async (item, way) => {
      const verdict = await before(item, way);
      if (way.mapping || isSound(verdict)) return verdict;
      if (!item.generate || !reference) return (await mended(item, verdict)) ?? verdict;
      const { examples } = await reference.examplesOf(item, item.generate);
      const runs = verdict.runs.slice(0, -1);
      let lastWay = way;
      for (const example of examples.slice(runs.length)) {
        const alone = { ...item, generate: undefined, scripts: [example.script] };
        const plain = example === verdict.example ? verdict : await before(alone, way);
        const dealt = await mended(alone, plain);
        runs.push(lastRun(dealt ?? plain));
        if (!isSound(dealt ?? plain)) return { runs, way, example };
        lastWay = dealt?.way ?? lastWay;
      }
      return { runs, way: lastWay };
    };
  };

/** A program whose ranges are not those of the way has passed by luck. */
const drewAsGiven = (given: Draw[], made: RecordedDraw[]): boolean =>
  made.every(({ range }, at) => range === undefined || range === (given[at]?.count ?? range));
