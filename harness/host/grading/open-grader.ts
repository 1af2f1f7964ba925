import { stopSearchesWith } from '../../core/compare/pattern-limit.js';
import { Grader } from '../../core/grade/grader.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { Platform } from '../../core/model/platform.js';
import { providedOf, starterOf } from '../files/assignment-folders.js';
import { parserFor } from '../syntax/parser.js';
import { stopSearch } from '../system/stop-search.js';
import { openProgram, type RunOptions } from './open-program.js';
import { openReference } from './open-reference.js';
import { type GradeOptions, runOptions } from './options.js';

/** A grader on this machine. `secrets` are paths, beyond the assignment's own, that programs must not see. */
export async function openGrader(
  assignment: Assignment,
  options: GradeOptions,
  secrets: string[] = [],
  { spares, isolation }: Partial<Pick<RunOptions, 'spares' | 'isolation'>> = {},
): Promise<Grader> {
  stopSearchesWith(stopSearch);
  const running = await runOptions(options, [assignment.folder, ...secrets], isolation);
  const platform: Platform = {
    sandbox: running.isolation,
    open: (order) => openProgram(order, { ...running, spares }),
    openReference: (program) => openReference(assignment, running, program),
    parserFor,
  };
  return new Grader(
    assignment,
    { starter: starterOf(assignment), provided: providedOf(assignment) },
    platform,
    options,
  );
}
