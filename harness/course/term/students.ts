/** Who is in the course, and whose each row of each grade folder is. What is in doubt is nobody's, and is listed. */
import { ownValue } from '../../core/support/lists.js';
import { byName } from '../../core/support/text.js';
import type { Standing } from '../decisions/standing.js';
import type { Id, Person, Student } from '../intake/layout.js';
import { Directory } from '../sheets/directory.js';
import { type Match, matchStudents, realName, studentFor } from '../sheets/matching.js';
import { idOf } from '../sheets/people.js';
import { nameAndId, Remarks } from '../sheets/remarks.js';
import { readRoster } from '../sheets/roster.js';
import { readSheetFile } from '../sheets/sheet.js';
import type { CourseAssignment } from './folders.js';
import { atLine, type Plan, pathIn } from './plan.js';

export interface CourseStudent extends Person {
  id: string;
}

/** A row of a grade folder, or one member of a group's row. */
interface Claimant {
  /** As it is looked for in the roster. */
  student: Student;
  /** The ids of the row that is, or would be, this student's own, and of their group's. */
  rowIds: [string, ...string[]];
  hasWork: boolean;
}

/** How the rows of one grade folder fit the course's students. */
export interface Seating {
  /** The ids of each student's rows: their own, and their group's. */
  rows: Map<CourseStudent, string[]>;
  /** Those whom some work fits, but not for certain. */
  inDoubt: Set<CourseStudent>;
  /** Some work fits nobody, so it may be that of anyone who seems to have none. */
  hasStrays: boolean;
}

export interface Enrolment {
  students: CourseStudent[];
  /** Those of them whom `ids` calls "none". They keep their late days, and have no part in anything else. */
  gone: Set<CourseStudent>;
  seatings: Map<CourseAssignment, Seating>;
  /** The work that is nobody's, in sentences. */
  unmatched: string[];
  remarks: string[];
}

/** Moodle numbers the participants of each assignment anew, so its numbers say nothing of another folder. */
const lasting = (ids: Id[]): Id[] => ids.filter(({ kind }) => kind !== 'moodle' && kind !== 'anonymous');

export const idsKnownOf = ({ id, kind, email, enrolled = [] }: Student): Id[] =>
  lasting([idOf(id, kind), ...(email ? [idOf(email)] : []), ...enrolled.flatMap(({ ids }) => ids)]);

function claimantsIn({ graded }: CourseAssignment): Claimant[] {
  const standings = graded.standings();
  const decided = new Set(
    standings.filter(({ status }) => status !== 'missing').map(({ member }) => member.student.id),
  );
  return standings.flatMap(({ member: { student, members } }): Claimant[] => {
    if (student.group) return [];
    if (!members) return [{ student, rowIds: [student.id], hasWork: decided.has(student.id) }];
    return members.map(({ id, enrolled: [person] = [] }) => ({
      student: studentFor(person as Person),
      rowIds: [id, student.id],
      hasWork: true,
    }));
  });
}

/** A student's standing in a folder, if they have a row there. */
export function standingsIn({ graded }: CourseAssignment, { rows }: Seating): Map<CourseStudent, Standing | undefined> {
  const byId = new Map(graded.standings().map((standing) => [standing.member.student.id, standing]));
  return new Map([...rows].map(([student, ids]) => [student, ids.map((id) => byId.get(id)).find(Boolean)]));
}

/** What `ids` in course.yaml says of a row: its key there. */
const keyFor = ({ ids }: Plan, { name }: CourseAssignment, { student }: Claimant): string | undefined =>
  [`${name}/${student.id}`, student.id].find((key) => ownValue(ids, key) !== undefined);

/** With no roster, the course has everyone whom a folder has. */
function studentsOfFolders(claimants: Claimant[][]): CourseStudent[] {
  const students: CourseStudent[] = [];
  for (const inFolder of claimants) {
    const known = new Set(students.map(({ id }) => id));
    const all = inFolder.map(({ student }) => student);
    for (const [student, { rows, doubt }] of matchStudents(all, students, false)) {
      const [row] = rows;
      if (row) row.name ||= realName(student);
      const id = known.has(student.id) ? `${student.id}-${students.length + 1}` : student.id;
      if (!row && !doubt) students.push({ id, name: realName(student), ids: idsKnownOf(student) });
    }
  }
  return students;
}

async function rosterOf(plan: Plan, remarks: string[]): Promise<CourseStudent[] | undefined> {
  const key = plan.roster ? 'roster' : 'gradebook';
  const name = plan[key];
  if (!name) return undefined;
  const roster = await atLine(plan, [key], () => readRoster(readSheetFile(pathIn(plan.folder, name))));
  remarks.push(...roster.remarks);
  return roster.people.map(({ ids, name, group }) => ({
    id: (lasting(ids)[0] ?? (ids[0] as Id)).value,
    ...{ name, group, ids: lasting(ids) },
  }));
}

export async function enrol(plan: Plan, assignments: CourseAssignment[]): Promise<Enrolment> {
  const [remarks, unmatched]: [string[], string[]] = [[], []];
  const claimants = new Map(assignments.map((assignment) => [assignment, claimantsIn(assignment)]));
  const roster = await rosterOf(plan, remarks);
  const students =
    roster ??
    studentsOfFolders([...claimants].map(([assignment, all]) => all.filter((one) => !keyFor(plan, assignment, one))));
  const named = namedIn(plan, students);
  const seatings = new Map<CourseAssignment, Seating>();
  const gone = new Set(goneWithNoRow(plan, students, [...claimants.values()].flat()));
  for (const [assignment, all] of claimants) {
    const given = new Map(all.map((claimant) => [claimant, named.get(keyFor(plan, assignment, claimant))]));
    const seating: Seating = { rows: new Map(), inDoubt: new Set(), hasStrays: false };
    const ofMatches = new Remarks();
    for (const [{ student, rowIds, hasWork }, match] of matchesOf(given, students, roster !== undefined)) {
      for (const row of match.rows) seating.rows.set(row, rowIds);
      if (!hasWork) continue;
      if (match.by === 'name') ofMatches.add('matched by name alone, as the roster has none of its ids', student.id);
      if (match.rows.length > 0) continue;
      for (const row of match.among ?? []) seating.inDoubt.add(row);
      seating.hasStrays ||= !match.doubt;
      unmatched.push(`${assignment.name}: ${nameAndId(student)}: ${match.doubt ?? 'not on the roster'}`);
    }
    const leavers = all.filter((claimant) => given.get(claimant)?.length === 0);
    const fits = matchStudents(
      leavers.map(({ student }) => student),
      students,
      roster !== undefined,
    );
    const withWork = standingsIn(assignment, seating);
    for (const { student, rowIds } of leavers)
      for (const row of fits.get(student)?.rows ?? []) {
        // With other work in this folder, only this one is set aside.
        if ((withWork.get(row)?.status ?? 'missing') !== 'missing') continue;
        gone.add(row);
        seating.rows.set(row, rowIds);
      }
    remarks.push(...ofMatches.lines.map((line) => `In ${assignment.name}, ${line}`));
    seatings.set(assignment, seating);
  }
  if (!roster) unmatched.push(...doubtLoneFolders(seatings));
  if (gone.size > 0) remarks.push(`Left out, as "ids" has them as none: ${[...gone].map(nameAndId).join(', ')}`);
  return { students: students.toSorted((a, b) => byName(a.id, b.id)), gone, seatings, unmatched, remarks };
}

/** An id that no folder has can still be one of the roster's. */
function goneWithNoRow({ ids }: Plan, students: CourseStudent[], claimants: Claimant[]): CourseStudent[] {
  const [directory, used] = [new Directory(students), new Set(claimants.map(({ student }) => student.id))];
  return Object.keys(ids)
    .filter((key) => ids[key] === 'none' && !used.has(key))
    .map((key) => studentsWith(key, students, directory))
    .flatMap((fits) => (fits.length === 1 ? fits : []));
}

function studentsWith(id: string, students: CourseStudent[], directory: Directory<CourseStudent>): CourseStudent[] {
  const exact = students.filter((student) => student.id === id);
  return exact.length > 0 ? exact : [...new Set(directory.withId(idOf(id)).map(({ row }) => row))];
}

/** For each key of `ids`, the student whom it names, or none. */
function namedIn({ ids, file }: Plan, students: CourseStudent[]): Map<string | undefined, CourseStudent[]> {
  const directory = new Directory(students);
  const named = (key: string, id: string): CourseStudent[] => {
    const fits = studentsWith(id, students, directory);
    if (fits.length === 1) return fits;
    const problem = fits.length > 1 ? `fits ${fits.length} students` : 'is not in the course';
    throw file.mistake(['ids', key], `${id} ${problem}. Give an id that one student has, or "none".`);
  };
  return new Map(Object.entries(ids).map(([key, id]) => [key, id === 'none' ? [] : named(key, id)]));
}

/** `given` has what course.yaml says of each. A row with no work takes only a student whom no other has. */
function matchesOf(
  given: Map<Claimant, CourseStudent[] | undefined>,
  students: CourseStudent[],
  isRoster: boolean,
): Map<Claimant, Match<CourseStudent>> {
  const matches = new Map<Claimant, Match<CourseStudent>>();
  const holders = new Map<CourseStudent, Claimant>();
  for (const hasWork of [true, false]) {
    const round = [...given].filter(([claimant, rows]) => claimant.hasWork === hasWork && rows?.length !== 0);
    const open = round.flatMap(([{ student }, rows]) => (rows ? [] : [student]));
    const found = matchStudents(open, students, isRoster);
    for (const [claimant, rows = []] of round) {
      const match = found.get(claimant.student) ?? { rows };
      const rival = match.rows.map((row) => holders.get(row)).find(Boolean);
      if (!rival) {
        matches.set(claimant, match);
        for (const row of match.rows) holders.set(row, claimant);
      } else if (hasWork) {
        const doubt = `${rival.student.id} and ${claimant.student.id} are the same student`;
        const among = [...match.rows, ...(matches.get(rival)?.rows ?? [])];
        for (const either of [rival, claimant]) matches.set(either, { rows: [], doubt, among });
      }
    }
  }
  return matches;
}

/** With no roster, a folder whose ids are of another kind looks like a class of other people, each with a zero. */
function doubtLoneFolders(seatings: Map<CourseAssignment, Seating>): string[] {
  const all = [...seatings.values()];
  const isLone = (seating: Seating): boolean =>
    ![...seating.rows.keys()].some((student) => all.some((other) => other !== seating && other.rows.has(student)));
  const lone = all.length > 1 ? [...seatings].filter(([, seating]) => isLone(seating)) : [];
  for (const seating of lone.length > 0 ? all : []) seating.hasStrays = true;
  return lone.map(([{ name }]) => `${name}: no other folder has any of its ids, so give a roster with both kinds`);
}
