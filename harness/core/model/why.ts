/** What diagnosis found out about a failure. It is found after the score, and no score or mistake id reads it. */
import type { Cause, Pattern, Test } from './cause.js';
import type { Location } from './location.js';

/**
 * What can point at a line, the best first: a cause that the run shows, one small edit that makes all shown cases pass,
 * and the way that the run took, such as the `return` that ran.
 */
export const grounds = ['cause', 'edit', 'run'] as const;
export type Ground = (typeof grounds)[number];

export interface Why {
  cause?: Cause | undefined;
  /** The lines of the small edit, as they are and as they would be. Only staff may see it, so no `Result` has it. */
  edit?: { before: string; after: string };
  pattern?: Pattern | undefined;
  /** The condition that led to the wrong `return` or the wrong text. It is a fact of the run, and may not be at fault. */
  test?: Test | undefined;
  /** The line that each kind of evidence points at. */
  lines: Partial<Record<Ground, Location | undefined>>;
}

/** The line most likely at fault, and the evidence that gave it. */
export function likeliestLine(why: Why | undefined): { at: Location; ground: Ground } | undefined {
  const ground = grounds.find((name) => why?.lines[name]);
  return ground && { at: why?.lines[ground] as Location, ground };
}
