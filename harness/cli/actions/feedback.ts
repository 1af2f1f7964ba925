import { zipOf } from '../../author/export/zip.js';
import { oneLine, plural } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import type { Standing } from '../../course/decisions/standing.js';
import { put } from '../../course/folder/disk.js';
import { listed, newsLines } from '../../course/grading/summary.js';
import { type FeedbackSite, feedbackFiles, type GroupAddress } from '../../course/intake/hand-back.js';
import { compareTimes } from '../../course/time/clock.js';

const print = (lines: string[]): void => void process.stdout.write(lines.map((line) => `${oneLine(line)}\n`).join(''));

export async function runFeedback(
  folder: string,
  flags: { for?: FeedbackSite; out?: string; address?: GroupAddress; showHidden?: boolean },
): Promise<void> {
  const { for: site, address, showHidden = false } = flags;
  const graded = await GradedClass.open(folder);
  // The sheets and pages must agree with what is handed back, though decisions or marks may have changed.
  const { published } = await graded.releaseHidden(showHidden);
  print(newsLines(published));
  const standings = graded.standings();
  const options = { showHidden, codeOf: graded.marks().codeOf };
  const { files, leftOut, advice } = feedbackFiles(standings, graded.facts, site, address, options);
  const out = flags.out ?? graded.store.path(site ? `feedback-${site}.zip` : 'feedback.zip');
  put(out, await zipOf(files));
  const now = new Date().toISOString();
  const idsWhere = (is: (standing: Standing) => unknown): string[] =>
    standings.filter(is).map(({ member }) => member.student.id);
  const notDue = idsWhere(
    ({ lateness: { due }, status }) =>
      showHidden && due && status !== 'excused' && compareTimes(due, now, graded.facts.zone) > 0,
  );
  print([
    ...listed(
      'Not marked yet, so their feedback has no final score',
      idsWhere(({ status }) => status === 'unmarked'),
    ),
    ...listed('Not due yet, so wait before you hand the hidden cases to anyone', notDue),
    ...listed('Not in the zip, so hand these back yourself', leftOut, Infinity),
    `Wrote ${out}, with ${plural(files.length, 'file')}.`,
    ...(showHidden
      ? ['It shows the hidden cases. So do the pages in students/, until you run this without --show-hidden.']
      : []),
    ...advice.split('\n'),
  ]);
}
