/** `stepgrade grade`: takes work into a grade folder, grades what has no result that holds, and writes the sheets. */
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import pLimit from 'p-limit';
import { defaultSeed } from '../../core/generate/examples.js';
import { selectCases } from '../../core/grade/select.js';
import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { plural } from '../../core/support/text.js';
import type { GradeOptions } from '../../host/grading/options.js';
import type { Backend } from '../backend.js';
import { readDecisions } from '../decisions/file.js';
import { GradedClass } from '../decisions/graded-class.js';
import { outgrown } from '../decisions/outgrown.js';
import { standingsOf } from '../decisions/standing.js';
import { withLearnt } from '../decisions/waivers.js';
import { caseDigests, fingerprintOf } from '../fingerprint.js';
import { type ClassFacts, outlineOf, type StoredClass, unkeptWork } from '../folder/facts.js';
import { type Held, holdForGrading, inTurnOn } from '../folder/open.js';
import { Store } from '../folder/store.js';
import { saveClass, seedOf } from '../folder/upgrade.js';
import type { Student } from '../intake/layout.js';
import { localBackend } from '../local.js';
import { readMarks } from '../marking/files.js';
import { withRevisions } from '../marking/items.js';
import { CodeKeeper } from '../marking/keep-code.js';
import { publish } from '../publish/publish.js';
import { Gradebook } from '../sheets/gradebook.js';
import { groupsIn } from '../sheets/groups.js';
import { listsOf } from '../sheets/lists.js';
import { giveOwnIds } from '../sheets/own-ids.js';
import { type Attendance, applyRoster, readRoster } from '../sheets/roster.js';
import { readSheetFile } from '../sheets/sheet.js';
import { worksheetTimes } from '../sheets/worksheet-times.js';
import { machineZone } from '../time/clock.js';
import { candidatesOf, knownIds } from './candidates.js';
import { type ClassRun, gradeStudent } from './grade-student.js';
import { type Input, type InputChoice, openInput } from './input.js';
import { refuseOtherAssignment } from './same-assignment.js';
import { refuseOtherDownload } from './same-download.js';
import type { Outcome } from './summary.js';
import { takeIn } from './take-in.js';

export interface GradeRequest extends InputChoice {
  assignment: Assignment;
  options: GradeOptions;
  /** Absent: grade again what the folder holds. */
  input?: string | undefined;
  /** When the input was handed in, for attempts that do not say. */
  time?: string | undefined;
  roster?: string | undefined;
  gradebook?: string | undefined;
  column?: string | undefined;
  queue?: string | undefined;
  /** The course's time zone. Absent: the folder's, or for a new folder this machine's. */
  zone?: string | undefined;
  /** The spec and the input are this folder's assignment, however they look. */
  sameAssignment?: boolean | undefined;
}

export interface Watcher {
  say(text: string): void;
  /** Gives what to call for each student: with a line, unless they took no work. */
  begin(total: number): (line?: string) => void;
}

export async function gradeClass(asked: GradeRequest, watcher: Watcher, openBackend = backendFor): Promise<Outcome> {
  const { assignment, input, out } = asked;
  selectCases(assignment, {});
  if (input === undefined && !existsSync(out))
    throw new UsageError(`Give the folder or zip with the class's submissions: ${out} holds none yet.`);
  const store = new Store(out);
  const { seed = seedOf(store, store.classFacts()) } = asked.options;
  if (seed !== asked.options.seed && seed !== defaultSeed) watcher.say(`The seed is ${seed}, as before.`);
  const request = { ...asked, options: { ...asked.options, seed } };
  const intake = input === undefined ? undefined : await openInput(input, assignment, request, knownIds(store));
  let backend: Backend | undefined;
  let held: Held | undefined;
  try {
    const given = givenSheets(request);
    backend = await openBackend(request, watcher, intake?.submitters.length ?? 0);
    held = await holdForGrading(out, assignment.name);
    return await gradeInto(held, { request, intake, given, backend }, watcher);
  } finally {
    await backend?.close();
    held?.unlock();
    intake?.close();
  }
}

type Sheets = Pick<ClassFacts, 'roster' | 'gradebook'>;

/** Each is read once here, so that a mistake in it shows before anything is graded. */
function givenSheets({ assignment, column, ...paths }: GradeRequest): Sheets {
  const [roster, gradebook] = [paths.roster, paths.gradebook].map((path) => path && readSheetFile(path));
  if (roster) readRoster(roster);
  const book = gradebook && new Gradebook(gradebook, assignment, column);
  if (book && !column) book.refuseIfPassFail(gradebook.path);
  return {
    ...(roster && { roster: { ...roster, path: basename(roster.path) } }),
    ...(gradebook && { gradebook: { ...gradebook, path: basename(gradebook.path), column } }),
  };
}

async function backendFor(request: GradeRequest, { say }: Watcher, handedIn: number): Promise<Backend> {
  const { assignment, options, input, out, roster, gradebook, queue } = request;
  if (queue)
    return (await import('../queue/coordinator.js')).queueBackend(queue, assignment, options, resolve(out), say);
  const secrets = [input, out, roster, gradebook].flatMap((path) => (path ? [resolve(path)] : []));
  return localBackend({ assignment, options, secrets }, handedIn);
}

function attendanceOf(students: Student[], roster: Sheets['roster'], before: StoredClass | undefined): Attendance {
  if (roster) return applyRoster(students, readRoster(roster));
  const ids = new Set(students.map(({ id }) => id));
  return { absent: before?.absent.filter(({ id }) => !ids.has(id)) ?? [], strangers: [], remarks: [] };
}

interface Opened {
  request: GradeRequest;
  intake: Input | undefined;
  given: Sheets;
  backend: Backend;
}

async function gradeInto(held: Held, { request, intake, given, backend }: Opened, watcher: Watcher): Promise<Outcome> {
  const { assignment, options, add = false, time } = request;
  const { store, run } = held;
  // A mistake in adjustments.yaml should not wait for the end.
  readDecisions(store);
  const keeper = await CodeKeeper.open(assignment);
  const before = store.classFacts();
  if (!before && run > 1)
    watcher.say(
      'The record of the class was damaged, and is made again. Give --roster and --gradebook again if you use them, and run "stepgrade course" if it has late days.',
    );
  if (!request.sameAssignment) {
    if (before) refuseOtherAssignment(store.folder, before, assignment);
    if (intake) await refuseOtherDownload(intake, { store, assignment, backend });
  }
  const { roster, gradebook } = { ...before, ...given };
  const sheets = { outline: withRevisions(outlineOf(assignment), before?.outline), roster, gradebook };
  const { candidates, leftOut } = candidatesOf(intake?.submitters, add, store, before);
  const students = candidates.map(({ student }) => student);
  const { absent, strangers, remarks } = attendanceOf(students, roster, before);
  const lists = listsOf(sheets);
  giveOwnIds([...students, ...absent], lists[0] ?? []);
  if (intake) watcher.say(`Found ${plural(intake.submitters.length, 'submission')}, laid out as ${intake.layout}.`);

  await held.begin();
  const zone = request.zone ?? before?.zone ?? machineZone();
  const as = !add ? 'whole' : intake?.submitters.length === 1 ? 'alone' : 'added';
  const isNew = roster?.data !== before?.roster?.data || gradebook?.data !== before?.gradebook?.data;
  const worksheet = { ...worksheetTimes(students, lists, zone), isNew };
  const { taken, remarks: ofAttempts } = await takeIn(candidates, store, { as, run, zone, time }, worksheet);
  const counts = { ran: 0, replayed: 0 };
  const setting: ClassRun = {
    assignment,
    fingerprint: await fingerprintOf(assignment, options, Boolean(request.queue)),
    store,
    backend,
    keeper,
    run,
    counts,
  };
  const advance = watcher.begin(candidates.length);
  const limit = pLimit(backend.concurrency);
  const changed = await limit
    .map(taken, async (candidate) => {
      const result = await gradeStudent(candidate, setting);
      const score = result?.score === null ? 'no score' : `${result?.score} of ${result?.maxScore}`;
      advance(result && `${candidate.student.id}: ${score}`);
      return result !== undefined;
    })
    .finally(() => limit.clearQueue());

  const members = candidates.map(({ folder }) => folder);
  const [groups, cases] = [groupsIn(students, sheets), caseDigests(assignment)];
  const here = await inTurnOn(store, () => {
    // The zone, the late days and the decisions are read again, since they may have changed meanwhile.
    const latest = store.classFacts();
    const kept = { zone: request.zone ?? latest?.zone ?? zone, lateDays: latest?.lateDays };
    const facts: ClassFacts = { ...sheets, members, absent, groups, cases, ...kept, seed: options.seed };
    const told = saveClass(store, facts, request.zone !== undefined);
    const decisions = withLearnt(store, readDecisions(store), store.members(facts));
    const marks = readMarks(store, facts.outline);
    const written = publish(store, facts, standingsOf(store.members(facts), facts, decisions, marks), {
      decisions,
      marks,
    });
    written.flags.push(...(before ? outgrown(decisions, before.outline, assignment) : []));
    written.ofZone = told;
    held.finish();
    return written;
  });
  const published = store.classFacts()?.lateDays ? await (await GradedClass.open(store.folder)).withCourse(here) : here;
  const newcomers = add && before ? candidates.filter(({ kept }) => !kept).map(({ student }) => student.id) : [];
  const unkept = candidates
    .filter(({ kept, handedIn }) => handedIn.length === 0 && kept?.attempts.at(-1)?.work === unkeptWork)
    .map(({ student }) => student.id);
  const unchanged = changed.filter((isNew) => !isNew).length;
  return {
    ...published,
    remarks: [...(intake?.remarks ?? []), ...remarks, ...worksheet.remarks, ...ofAttempts, ...published.remarks],
    run,
    counts,
    unchanged,
    strangers,
    leftOut,
    newcomers,
    unkept,
    ignored: intake?.ignored ?? [],
  };
}
