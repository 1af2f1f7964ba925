/**
 * Free late days. Each grade folder keeps how many each student has left when its turn comes, and scores by that alone.
 * Whatever writes one folder's sheets then spends the days again in all of them, so no folder is left behind.
 */
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { UsageError } from '../../core/support/errors.js';
import { typedPath } from '../../host/system/typed-path.js';
import { type Decision, policyOf } from '../decisions/decision.js';
import type { Standing } from '../decisions/standing.js';
import type { LateDays } from '../folder/facts.js';
import { Store } from '../folder/store.js';
import { finalOf, moveLine, movesBetween, type ScoreMove } from '../publish/moves.js';
import type { Published } from '../publish/publish.js';
import { type CourseAssignment, Folders, type GradeFolder, inDueOrder, supposing } from './folders.js';
import { atLine, type Plan, pathIn, placeOf, readPlan } from './plan.js';
import { type CourseStudent, type Enrolment, enrol, type Seating, standingsIn } from './students.js';

/** What a course remembers between runs: the folders that it has given late days to, and the files that it wrote. */
export const courseStore = ({ folder }: Plan): Store => new Store(folder, '.stepgrade-course');

/** A course whose folders all agree with it. */
export interface Course extends Enrolment {
  plan: Plan;
  assignments: CourseAssignment[];
  /** The folders whose sheets had to be written for that. */
  rewritten: Map<GradeFolder, Published>;
}

export async function openCourse(plan: Plan, folders: Folders): Promise<Course> {
  const rewritten = new Map<GradeFolder, Published>();
  let hasChanged = false;
  const give = async (graded: GradeFolder, lateDays: LateDays | undefined): Promise<void> => {
    const had = JSON.stringify(graded.facts.lateDays);
    const [earlier, published] = [rewritten.get(graded), await graded.takeLateDays(lateDays)];
    if (published) rewritten.set(graded, earlier ? followedBy(earlier, published) : published);
    hasChanged ||= had !== JSON.stringify(lateDays);
  };
  // Another process may change a folder meanwhile. Whoever writes last looks again, so the last word is right.
  for (;;) {
    hasChanged = false;
    const assignments = await folders.of(plan);
    const enrolment = await enrol(plan, assignments);
    const others = await heldElsewhere(plan, assignments);
    const store = courseStore(plan);
    const [former, names] = [store.read<string[]>('late-days') ?? [], plan.entries.map(({ name }) => name)];
    const keep = (list: string[]): void => {
      if (list.join() !== (store.read<string[]>('late-days') ?? []).join()) store.write('late-days', list);
    };
    if (plan.lateDays) keep([...new Set([...former, ...names])]);

    await spendDays({ plan, assignments, ...enrolment }, others, give);
    for (const path of former.map((name) => pathIn(plan.folder, name))) {
      if (isPartOf(plan, path) || !existsSync(join(path, 'facts'))) continue;
      const graded = await folders.open(path);
      if (courseOf(graded) === placeOf(plan.folder)) await give(graded, undefined);
    }
    keep(plan.lateDays ? names : []);
    if (!hasChanged) return { plan, assignments, ...enrolment, rewritten };
    plan = readPlan(plan.folder);
  }
}

/** Gives each folder in turn the days that those before it have left. */
async function spendDays(
  { plan, assignments, students, seatings }: Omit<Course, 'rewritten'>,
  heldByOthers: CourseAssignment[],
  give: (graded: GradeFolder, lateDays: LateDays | undefined) => Promise<unknown>,
): Promise<void> {
  const left = new Map(students.map((student) => [student, plan.lateDays]));
  for (const assignment of inDueOrder(assignments).filter((one) => !heldByOthers.includes(one))) {
    const seating = seatings.get(assignment) as Seating;
    const course = relative(placeOf(assignment.path), placeOf(plan.folder)).replaceAll('\\', '/');
    await give(assignment.graded, plan.lateDays ? { course, left: leftByRow(left, seating) } : undefined);
    for (const [student, standing] of standingsIn(assignment, seating))
      left.set(student, (left.get(student) ?? 0) - (standing?.freeDays ?? 0));
  }
}

/** A group's row has the fewest days that any of its members has. */
function leftByRow(left: Map<CourseStudent, number>, { rows }: Seating): LateDays['left'] {
  const byRow = new Map<string, number>();
  for (const [student, ids] of rows)
    for (const id of ids) byRow.set(id, Math.min(byRow.get(id) ?? Infinity, left.get(student) ?? 0));
  return [...byRow];
}

const courseOf = ({ facts: { lateDays }, store }: GradeFolder): string | undefined =>
  lateDays && placeOf(join(placeOf(store.folder), lateDays.course));

const courseFolderOf = (graded: GradeFolder): string => relative('.', courseOf(graded) ?? '') || '.';

const isPartOf = ({ entries }: Plan, path: string): boolean =>
  entries.some((entry) => placeOf(entry.path) === placeOf(path));

/** A folder may be in several courses, such as one that tries other weights, but only one can give it late days. */
async function heldElsewhere(plan: Plan, assignments: CourseAssignment[]): Promise<CourseAssignment[]> {
  const held: CourseAssignment[] = [];
  for (const assignment of assignments) {
    const other = courseOf(assignment.graded);
    if (!other || other === placeOf(plan.folder) || !existsSync(join(other, 'course.yaml'))) continue;
    const theirs = await atLine(plan, assignment.at, () => readPlan(other));
    if (!theirs.lateDays || !isPartOf(theirs, assignment.path)) continue;
    if (plan.lateDays)
      throw plan.file.mistake(
        assignment.at,
        `${assignment.name} has its late days from ${theirs.file.file}. Only one course can have lateDays for it.`,
      );
    held.push(assignment);
  }
  return held;
}

const followedBy = (first: Published, second: Published): Published => ({
  ...second,
  flags: [...new Set([...first.flags, ...second.flags])],
  earlier: first.earlier,
  moves: first.earlier && movesBetween(first.earlier, second.rows),
  setAside: [...first.setAside, ...second.setAside],
  ofZone: [...(first.ofZone ?? []), ...(second.ofZone ?? [])],
});

/** What the instructor must be told of folders that were written on the way. */
export const newsOf = (rewritten: Course['rewritten']): string[] =>
  [...rewritten].flatMap(([{ store }, { moves = [], setAside, ofZone = [] }]) => [
    ...(moves.length > 0
      ? [`Scores that moved in ${store.folder}:`, ...moves.map((move) => `  ${moveLine(move)}`)]
      : []),
    ...[...ofZone, ...setAside].map((line) => `${store.folder}: ${line}`),
  ]);

/** After `own` has been published. A course that cannot be read leaves the days as they are, and that is said. */
export async function followCourse(own: GradeFolder, folders: Folders, published: Published): Promise<Published> {
  const folder = courseFolderOf(own);
  const asTheyWere = (why: string): Published => ({
    ...published,
    ofCourse: [
      `Free late days were not worked out again, and stay as they were until "stepgrade course ${typedPath(folder)}" has run with this folder in it.`,
      ...why.split('\n').map((line) => `  ${line}`),
    ],
  });
  if (!existsSync(join(folder, 'course.yaml'))) return asTheyWere(`There is no ${join(folder, 'course.yaml')}.`);
  try {
    const { plan, rewritten } = await openCourse(readPlan(folder), folders);
    const again = rewritten.get(own);
    rewritten.delete(own);
    const ofCourse = newsOf(rewritten);
    if (own.facts.lateDays && !isPartOf(plan, own.store.folder))
      ofCourse.push(...(asTheyWere(`${plan.file.file} does not name this folder.`).ofCourse ?? []));
    return { ...(again ? followedBy(published, again) : published), ofCourse };
  } catch (error) {
    if (error instanceof UsageError) return asTheyWere(error.message);
    throw error;
  }
}

export interface Foreseen {
  standings: Standing[];
  /** The scores that would move in the course's other folders. */
  elsewhere: { folder: string; moves: ScoreMove[] }[];
}

/** What `followCourse` would come to if `own` had these decisions. It writes nothing. */
export async function foresee(own: GradeFolder, decisions: Decision[], folders: Folders): Promise<Foreseen> {
  const supposed = supposing(own, decisions);
  const elsewhere: Foreseen['elsewhere'] = [];
  // `review` asks at every key, and most decisions neither take a day nor change the folder's turn.
  const spendingOf = (graded: GradeFolder): string =>
    [policyOf(graded.decisions())?.due, ...graded.standings().map(({ freeDays }) => freeDays)].join();
  if (!own.facts.lateDays || spendingOf(own) === spendingOf(supposed))
    return { standings: supposed.standings(), elsewhere };
  try {
    const plan = readPlan(courseFolderOf(own));
    const assignments = await new Folders(async (path) => supposing(await folders.open(path)), supposed).of(plan);
    const course = { plan, assignments, ...(await enrol(plan, assignments)) };
    await spendDays(course, await heldElsewhere(plan, assignments), (graded, days) => graded.takeLateDays(days));
    for (const { graded, path } of inDueOrder(assignments).filter((one) => one.graded !== supposed)) {
      const moves = movesBetween((await folders.open(path)).standings().map(finalOf), graded.standings().map(finalOf));
      if (moves.length > 0) elsewhere.push({ folder: path, moves });
    }
  } catch (error) {
    // The days then stay as they are when it is saved, too.
    if (!(error instanceof UsageError)) throw error;
  }
  return { standings: supposed.standings(), elsewhere };
}
