/** The students of a grade folder whose work a search runs. */
import { isDeepStrictEqual } from 'node:util';
import { buildOrder } from '../../../core/grade/abilities.js';
import { backgroundOf, type ProgramBackground } from '../../../core/grade/background.js';
import type { Grader } from '../../../core/grade/grader.js';
import type { Assignment } from '../../../core/model/assignment.js';
import type { Runner } from '../../../core/model/recording.js';
import { prepareSubmission } from '../../../core/submission/prepare.js';
import { withProvided } from '../../../core/submission/provided.js';
import { UsageError } from '../../../core/support/errors.js';
import type { GradedClass } from '../../../course/decisions/graded-class.js';
import { caseDigests } from '../../../course/fingerprint.js';
import { parserFor } from '../../../host/syntax/parser.js';
import { typedPath } from '../../../host/system/typed-path.js';
import type { Family } from '../family.js';

export interface OpenWork {
  runner: Runner;
  background: ProgramBackground;
}

export interface Candidate {
  id: string;
  /** Those in whose step the student has full marks. */
  families: Family[];
  /** Builds the program that these families are about, for as long as `use` takes. */
  withWork<T>(family: Family, use: (work: OpenWork) => Promise<T>): Promise<T>;
}

export const regradeCommand = (assignment: string, grades: string): string =>
  `stepgrade grade ${typedPath(assignment)} --out ${typedPath(grades)}`;

/** Full marks say nothing unless they were given by the cases as they are now. */
export function refuseStale(
  { facts, store, isBeingGraded }: GradedClass,
  assignment: Assignment,
  shownAs: string,
): void {
  if (isBeingGraded || !isDeepStrictEqual(facts.cases, caseDigests(assignment)))
    throw new UsageError(
      `${store.folder} has not been graded with the cases that ${shownAs} has now. First: ${regradeCommand(shownAs, store.folder)}`,
    );
}

/** Each piece of work counts once, also where a group handed it in. */
export function candidatesIn(graded: GradedClass, grader: Grader, all: Family[]): Candidate[] {
  const { assignment, files, platform } = grader;
  return graded.standings().flatMap(({ member: { student, folder }, attempt }): Candidate[] => {
    const result = attempt?.result;
    if (!attempt || !folder || student.group || !result || result.score === null) return [];
    const families = all.filter(({ step, model }) => {
      const { cases = [], score, maxScore } = result.steps.find(({ id }) => id === step.id) ?? {};
      return score === maxScore && cases.some(({ name, status }) => name === model.item.name && status === 'passed');
    });
    const withWork: Candidate['withWork'] = async (family, use) => {
      const whole = await prepareSubmission(graded.store.upload(folder, attempt), assignment.programs, parserFor);
      const part = [whole, ...(whole.others ?? [])].find(({ program }) => program.name === family.step.program);
      const own = withProvided(part ?? whole, files.provided);
      const runner = await platform.open(buildOrder(assignment, own));
      try {
        return await use({ runner, background: backgroundOf(assignment, own, parserFor, files.starter) });
      } finally {
        await runner.close();
      }
    };
    return families.length > 0 ? [{ id: student.id, families, withWork }] : [];
  });
}
