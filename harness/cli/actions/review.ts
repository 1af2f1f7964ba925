import { UsageError } from '../../core/support/errors.js';
import { oneLine } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import { newsLines } from '../../course/grading/summary.js';
import { serveReview } from '../../course/review/server.js';

export async function runReview(folder: string, { port = 0 }: { port?: number }): Promise<void> {
  if (port > 65_535) throw new UsageError('--port can be at most 65535.');
  const graded = await GradedClass.open(folder);
  // adjustments.yaml may have been edited, or an earlier command killed before it wrote the sheets.
  const { published } = await graded.republish();
  const lines = [
    ...newsLines(published).map(oneLine),
    `Open ${await serveReview(graded, port)}`,
    'Each decision is saved as you make it. Press Ctrl-C to stop.',
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
}
