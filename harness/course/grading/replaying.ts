import type { Grader } from '../../core/grade/grader.js';
import { type KeptRun, Replay, type ReplaySetting } from '../../core/play/replay.js';
import type { GradeOptions } from '../../host/grading/options.js';
import { digest } from '../../host/system/cache.js';
import { buildId } from '../../host/system/package.js';
import { findToolchain } from '../../languages/toolchains.js';
import type { Done, Work } from '../backend.js';
import { materialsDigest } from '../fingerprint.js';
import { sealRecordings, unsealRecordings } from '../folder/recordings.js';

/** Gives a function that grades work from its recordings, and runs only what they do not cover. */
export async function replaying(grader: Grader, options: GradeOptions): Promise<(work: Work) => Promise<Done>> {
  // The build's id covers the hooks, and the code that drives them.
  const machine = [buildId(), grader.platform.sandbox, options.fork !== false];
  const setting: ReplaySetting = {
    digest,
    reference: await materialsDigest(grader.assignment),
    toolsOf: async ({ program }) => JSON.stringify([...machine, (await findToolchain(options, program)).version]),
  };
  const grade = async ({ submission }: Work, stored: KeptRun[]): Promise<Done> => {
    const replay = new Replay(stored, grader.platform.open, setting);
    const result = await grader.grade(submission, replay.open);
    if (replay.drifted) return grade({ submission }, []);
    return {
      result,
      counts: replay.counts,
      recordings: replay.counts.ran > 0 ? sealRecordings(replay.kept) : undefined,
    };
  };
  return (work) => grade(work, unsealRecordings(work.recordings));
}
