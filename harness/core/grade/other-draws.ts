import type { RunCase } from '../model/assignment.js';
import type { JudgedRun } from '../model/finding.js';
import { isFault } from '../model/recording.js';
import type { DrawMapping } from '../play/play.js';
import { otherMappings } from './draw-mappings.js';
import type { OwnTries } from './own-tries.js';
import { isSound, type TriedCase, tryCase } from './try-case.js';
export interface OtherDraws {
  mapping?: DrawMapping;
  /** The cases that are to be taken otherwise than as written. */
  tried: Map<RunCase, TriedCase>;
}

const hasDraws = ({ scripts }: RunCase): boolean => scripts.some(({ draws }) => draws.length > 0);

/** If cases with draws fail, looks for a fair mapping under which more of them pass. */
export async function tryOtherDraws(own: OwnTries, selected: RunCase[]): Promise<OtherDraws> {
  const failed: [RunCase, JudgedRun][] = [];
  for (const item of selected.filter(hasDraws)) {
    const tried = await own.of(item);
    const run = tried.runs.at(-1) as JudgedRun;
    if (!isSound(tried) && !isFault(run.recording.ending)) failed.push([item, run]);
  }
  for (const [item, { script, recording }] of failed.slice(0, 2)) {
    for (const mapping of otherMappings(script, recording)) {
      const subject = { ...own.subject, mapping };
      if (!isSound(await tryCase(item, subject, own.reference))) continue;
      // The mapping must hold for the whole assignment, or one case alone could pass by luck.
      const all = own.cases.filter(hasDraws);
      const before = await Promise.all(all.map((other) => own.of(other)));
      const after = await Promise.all(all.map((other) => tryCase(other, subject, own.reference)));
      if (after.filter(isSound).length > before.filter(isSound).length)
        return { mapping, tried: new Map(all.map((other, index) => [other, after[index] as TriedCase])) };
    }
  }
  return { tried: new Map() };
}
