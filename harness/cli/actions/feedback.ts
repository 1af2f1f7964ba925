import { zipOf } from '../../author/export/zip.js';
import { oneLine, plural } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import { put } from '../../course/folder/disk.js';
import { listed, newsLines } from '../../course/grading/summary.js';
import { type FeedbackSite, feedbackFiles, type GroupAddress } from '../../course/intake/hand-back.js';

const print = (lines: string[]): void => void process.stdout.write(lines.map((line) => `${oneLine(line)}\n`).join(''));

export async function runFeedback(
  folder: string,
  flags: { for: FeedbackSite; out?: string; address?: GroupAddress },
): Promise<void> {
  const graded = await GradedClass.open(folder);
  // The sheets must agree with what is handed back, though adjustments.yaml may have been edited.
  const { published } = await graded.republish();
  print(newsLines(published));
  const { files, leftOut, advice } = feedbackFiles(graded.standings(), graded.facts, flags.for, flags.address);
  const out = flags.out ?? graded.store.path(`feedback-${flags.for}.zip`);
  put(out, await zipOf(files));
  print([
    ...listed('Not in the zip, so hand these back yourself', leftOut, Infinity),
    `Wrote ${out}, with ${plural(files.length, 'file')}.`,
    ...advice.split('\n'),
  ]);
}
