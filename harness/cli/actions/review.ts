import { differenceRoutes } from '../../author/suggest/class/routes.js';
import { UsageError } from '../../core/support/errors.js';
import { oneLine } from '../../core/support/text.js';
import { GradedClass } from '../../course/decisions/graded-class.js';
import { newsLines } from '../../course/grading/summary.js';
import { markerName } from '../../course/marking/entries.js';
import { Marking } from '../../course/marking/marking.js';
import { hidesNames } from '../../course/review/marking/sight.js';
import { serveReview } from '../../course/review/server.js';

interface Flags {
  port?: number;
  as?: string;
  hideNames?: boolean;
}

export async function runReview(folder: string, { port = 0, as, hideNames }: Flags): Promise<void> {
  if (port > 65_535) throw new UsageError('--port can be at most 65535.');
  const viewer = { marker: as === undefined ? undefined : markerName(as), hideNames };
  const graded = await GradedClass.open(folder);
  const marking = new Marking(graded);
  const hasRubric = marking.rubrics().length > 0;
  if (hideNames && !hasRubric)
    throw new UsageError('--hide-names is for marking, and no step of this assignment has a rubric.');
  // adjustments.yaml may have been edited, or an earlier command killed before it wrote the sheets.
  const { published } = await graded.republish();
  const tab = hasRubric && (viewer.marker || hideNames) ? '#tab=marking' : '';
  const lines = [
    ...(hidesNames(marking, viewer) ? [] : newsLines(published).map(oneLine)),
    `Open ${await serveReview(graded, port, viewer, differenceRoutes(graded))}${tab}`,
    `Each ${hasRubric ? 'mark and ' : ''}decision is saved as you make it. Press Ctrl-C to stop.`,
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
}
