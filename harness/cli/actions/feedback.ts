import { zipOf } from '../../author/export/zip.js';
import { inert, plural } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import { put } from '../../course/folder/disk.js';
import { listed } from '../../course/grading/summary.js';
import { type FeedbackSite, feedbackFiles, type GroupAddress } from '../../course/intake/hand-back.js';

export async function runFeedback(
  folder: string,
  flags: { for: FeedbackSite; out?: string; address?: GroupAddress },
): Promise<void> {
  const graded = await GradedClass.open(folder);
  const { files, leftOut, advice } = feedbackFiles(graded.standings(), graded.facts, flags.for, flags.address);
  const out = flags.out ?? graded.store.path(`feedback-${flags.for}.zip`);
  put(out, await zipOf(files));
  const lines = [
    ...listed('Not in the zip, so hand these back yourself', leftOut, Infinity),
    `Wrote ${out}, with ${plural(files.length, 'file')}. ${advice}`,
  ];
  process.stdout.write(`${inert(lines.join('\n'))}\n`);
}
