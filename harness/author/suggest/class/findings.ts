/** What a search of a class found, in words, for the terminal and for `review`. */

import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { describeFault } from '../../../core/feedback/faults.js';
import { showValue } from '../../../core/feedback/wording.js';
import type { Assignment } from '../../../core/model/assignment.js';
import { isFault, type Recording } from '../../../core/model/recording.js';
import { UsageError } from '../../../core/support/errors.js';
import { groupBy } from '../../../core/support/lists.js';
import { clip, oneLine } from '../../../core/support/text.js';
import type { GradedClass } from '../../../course/decisions/graded-class.js';
import type { DifferencesView, DifferenceView } from '../../../course/review/differences.js';
import { openGrader } from '../../../host/grading/open-grader.js';
import type { GradeOptions } from '../../../host/grading/options.js';
import { sandboxObstacle } from '../../../host/sandbox/isolation.js';
import { packageFile } from '../../../host/system/package.js';
import type { Probe } from '../family.js';
import { nameOf, showProbe } from '../show.js';
import type { Search } from '../suggest.js';
import { writeCases } from '../write.js';
import { type Difference, searchClass } from './search.js';

export interface Findings {
  view: DifferencesView;
  /** Adds the differences at these places in `view` as cases, and gives the files that were changed. */
  write(chosen: number[]): Promise<string[]>;
}

export async function findInClass(
  assignment: Assignment,
  graded: GradedClass,
  options: GradeOptions,
  search: Search,
): Promise<Findings> {
  const obstacle = options.sandbox === 'off' ? '--no-sandbox turns it off.' : await sandboxObstacle();
  if (obstacle) throw new UsageError(`This search runs students' code only in a sandbox, but ${obstacle}`);
  const sandboxed = { ...options, sandbox: 'required', followThrough: false } as const;
  const grader = await openGrader(assignment, sandboxed, [resolve(graded.store.folder)]);
  const { differences, searched, skipped, tried, passedOver } = await searchClass(
    grader,
    graded,
    search,
    options.jobs ?? availableParallelism(),
  ).finally(() => grader.close());
  const view: DifferencesView = {
    searched,
    tried: tried.map(({ family, like, edges }) => ({ title: family.title, like, edges })),
    differences: differences.map(viewOf),
    skipped,
    passedOver: passedOver.map(({ step, item, why }) => ({ step: step.id, name: item.name, why })),
  };
  const write = (chosen: number[]): Promise<string[]> => {
    if (assignment.folder.startsWith(packageFile('specs')))
      throw new UsageError(
        `${assignment.name} is bundled. Work on a copy: stepgrade init DIR --from ${assignment.name}`,
      );
    const probes = chosen.flatMap((index) => differences[index]?.probe ?? []);
    // A student who loses points in a regrade should see why.
    return writeCases(
      assignment,
      probes.map((probe) => ({ probe, name: nameOf(probe), hidden: false })),
    );
  };
  return { view, write };
}

function viewOf({ probe, standing, students, of }: Difference): DifferenceView {
  const byAnswer = [...groupBy(students, ({ recording }) => answerIn(recording, probe))];
  return {
    step: probe.family.step.id,
    ...showProbe(probe),
    standing,
    edges: probe.edges.map(({ id, says }) => ({ id, says })),
    students: students.map(({ id }) => id),
    of,
    answers: byAnswer
      .map(([answer, own]) => ({ answer, students: own.map(({ id }) => id) }))
      .sort((a, b) => b.students.length - a.students.length),
  };
}

/** What a student's program did instead. */
function answerIn({ ending, returned, checks, inspected, turns }: Recording, probe: Probe): string {
  if (ending.kind === 'crash') return `crashes with ${oneLine(clip(ending.error, 60))}`;
  if (isFault(ending)) return describeFault(ending).message;
  const words = probe.family.subject.language?.words ?? { null: 'null', true: 'true', false: 'false' };
  const printed = turns.map((turn) => turn.printed);
  const parting = printed.find((text, index) => text !== probe.recording.turns[index]?.printed);
  const text = (probe.script.stdin ? printed.join('') : parting)?.trim();
  const { value = returned[0], raised } = checks.at(-1) ?? {};
  const parts = [
    raised ? `raises ${raised.error}` : value !== undefined && `gives ${showValue(value, words)}`,
    ...Object.entries(inspected).map(([name, own]) => `leaves ${name} = ${showValue(own, words)}`),
    text && `prints "${text}"`,
    ending.kind === 'waiting' && probe.script.ending !== 'waits' && 'asks for more',
  ];
  return oneLine(clip(parts.filter(Boolean).join(', '), 120)) || 'prints nothing there';
}
