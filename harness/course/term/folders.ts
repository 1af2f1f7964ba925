/** The grade folders of a course, opened. */
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../../core/support/errors.js';
import { groupBy } from '../../core/support/lists.js';
import { didYouMean } from '../../core/support/suggest.js';
import { type Decision, policyOf } from '../decisions/decision.js';
import type { LatePolicy } from '../decisions/late.js';
import type { Standing } from '../decisions/standing.js';
import { foldersIn } from '../folder/disk.js';
import type { ClassFacts, LateDays } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import type { Marks } from '../marking/marks.js';
import type { Published } from '../publish/publish.js';
import { compareTimes, onClock } from '../time/clock.js';
import { type Entry, type Plan, placeOf } from './plan.js';

/** What a course needs of a `GradedClass`. */
export interface GradeFolder {
  store: Store;
  facts: ClassFacts;
  isBeingGraded: boolean;
  decisions(): Decision[];
  marks(): Marks;
  standings(): Standing[];
  standingsUnder(decisions: Decision[], lateDays: LateDays | undefined): Standing[];
  takeLateDays(lateDays: LateDays | undefined): Promise<Published | undefined>;
}

/** The folder as it would be with other decisions, if any are given. It keeps the late days that it takes in memory. */
export function supposing(real: GradeFolder, decisions?: Decision[]): GradeFolder {
  let { lateDays } = real.facts;
  let standings = decisions ? real.standingsUnder(decisions, lateDays) : real.standings();
  const inForce = decisions ?? real.decisions();
  return {
    store: real.store,
    facts: real.facts,
    isBeingGraded: real.isBeingGraded,
    decisions: () => inForce,
    marks: () => real.marks(),
    standings: () => standings,
    standingsUnder: (...terms) => real.standingsUnder(...terms),
    async takeLateDays(given) {
      if (!isDeepStrictEqual(given, lateDays)) [lateDays, standings] = [given, real.standingsUnder(inForce, given)];
      return undefined;
    },
  };
}

export interface CourseAssignment extends Entry {
  graded: GradeFolder;
  /** The assignment's, or the folder's name where two have the same. */
  title: string;
  policy: LatePolicy | undefined;
}

/** Opens each folder once, since `review` looks at them all after every decision. */
export class Folders {
  private readonly opened = new Map<string, GradeFolder>();

  constructor(
    private readonly openFolder: (path: string) => Promise<GradeFolder>,
    ...open: GradeFolder[]
  ) {
    for (const graded of open) this.opened.set(placeOf(graded.store.folder), graded);
  }

  async open(path: string): Promise<GradeFolder> {
    if (!existsSync(path)) {
      const near = didYouMean(basename(path), foldersIn(dirname(path)));
      throw new UsageError(
        `There is no folder ${path}.${near || ' Name a grade folder only once it has been graded.'}`,
      );
    }
    const graded = this.opened.get(placeOf(path)) ?? (await this.openFolder(path));
    this.opened.set(placeOf(path), graded);
    return graded;
  }

  /** In the order of course.yaml. */
  async of(plan: Plan): Promise<CourseAssignment[]> {
    const all: CourseAssignment[] = [];
    const mistakes: string[] = [];
    for (const entry of plan.entries) {
      try {
        const graded = await this.open(entry.path);
        all.push({ ...entry, graded, policy: policyOf(graded.decisions()), title: graded.facts.outline.title });
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        mistakes.push(plan.file.mistake(entry.at, error.message).message);
      }
    }
    if (mistakes.length > 0) throw new UsageError(mistakes.join('\n'));
    const alike = groupBy(all, ({ title }) => title);
    return all.map((one) => (alike.get(one.title)?.length === 1 ? one : { ...one, title: one.name }));
  }
}

/** By the class's due time. One that has none keeps its place in course.yaml. */
export function inDueOrder(assignments: CourseAssignment[]): CourseAssignment[] {
  const dueOf = ({ policy, graded }: CourseAssignment): string =>
    onClock(policy?.due ?? '', graded.facts.zone)
      .toInstant()
      .toString();
  const dated = assignments.filter(({ policy }) => policy?.due).sort((a, b) => compareTimes(dueOf(a), dueOf(b), 'UTC'));
  return assignments.map((one) => (one.policy?.due && dated.shift()) || one);
}
