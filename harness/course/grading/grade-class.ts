/** `stepgrade grade`: takes work into a grade folder, grades what has no result that holds, and writes the sheets. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { selectCases } from '../../core/grade/select.js';
import type { Assignment } from '../../core/model/assignment.js';
import { UsageError } from '../../core/support/errors.js';
import { plural } from '../../core/support/text.js';
import type { GradeOptions } from '../../host/grading/options.js';
import type { Backend } from '../backend.js';
import { readDecisions } from '../decisions/file.js';
import { standingsOf } from '../decisions/standing.js';
import { fingerprintOf } from '../fingerprint.js';
import { type ClassFacts, outlineOf, unkeptWork } from '../folder/facts.js';
import { type Held, holdForGrading, inTurnOn } from '../folder/open.js';
import { localBackend } from '../local.js';
import { publish } from '../publish/publish.js';
import { Gradebook } from '../sheets/gradebook.js';
import { giveOwnIds } from '../sheets/own-ids.js';
import { applyRoster, readRoster } from '../sheets/roster.js';
import { candidatesOf } from './candidates.js';
import { type ClassRun, gradeStudent } from './grade-student.js';
import { type Input, type InputChoice, openInput } from './input.js';
import { keepSheet, withSheet } from './kept-sheets.js';
import type { Outcome } from './summary.js';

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
}

export interface Watcher {
  say(text: string): void;
  /** Gives what to call for each student: with a line, unless they took no work. */
  begin(total: number): (line?: string) => void;
}

export async function gradeClass(request: GradeRequest, watcher: Watcher): Promise<Outcome> {
  const { assignment, input, out } = request;
  selectCases(assignment, {});
  if (input === undefined && !existsSync(out))
    throw new UsageError(`Give the folder or zip with the class's submissions: ${out} holds none yet.`);
  const intake = input === undefined ? undefined : await openInput(input, assignment, request);
  let backend: Backend | undefined;
  let held: Held | undefined;
  try {
    const given = givenSheets(request);
    backend = await backendFor(request, watcher);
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
function givenSheets({ assignment, roster, gradebook, column }: GradeRequest): Sheets {
  if (roster) readRoster(roster);
  if (gradebook) new Gradebook(gradebook, assignment, column);
  return {
    ...(roster && { roster: keepSheet(roster) }),
    ...(gradebook && { gradebook: { ...keepSheet(gradebook), column } }),
  };
}

async function backendFor(request: GradeRequest, { say }: Watcher): Promise<Backend> {
  const { assignment, options, input, out, roster, gradebook, queue } = request;
  if (queue)
    return (await import('../queue/coordinator.js')).queueBackend(queue, assignment, options, resolve(out), say);
  const secrets = [input, out, roster, gradebook].flatMap((path) => (path ? [resolve(path)] : []));
  return localBackend({ assignment, options, secrets });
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
  const before = store.classFacts();
  if (!before && run > 1)
    watcher.say(
      'The record of the class was damaged, and is made again. Give --roster and --gradebook again if you use them.',
    );
  const { roster, gradebook } = { ...before, ...given };
  const { candidates, leftOut } = candidatesOf(intake?.submitters, add, store, before);
  const students = candidates.map(({ student }) => student);
  const listed = roster && withSheet(roster, readRoster);
  const {
    absent,
    strangers,
    remarks = [],
  } = listed
    ? applyRoster(students, listed)
    : { absent: before?.absent.filter(({ id }) => !students.some((other) => other.id === id)) ?? [], strangers: [] };
  const book = gradebook && withSheet(gradebook, (file) => new Gradebook(file, assignment, gradebook.column));
  giveOwnIds([...students, ...absent], (listed ?? book)?.people ?? []);
  if (intake) watcher.say(`Found ${plural(intake.submitters.length, 'submission')}, laid out as ${intake.layout}.`);

  await held.begin();
  const counts = { ran: 0, replayed: 0 };
  const setting: ClassRun = {
    assignment,
    fingerprint: await fingerprintOf(assignment, options),
    store,
    backend,
    run,
    add,
    time,
    counts,
  };
  const advance = watcher.begin(candidates.length);
  const limit = pLimit(backend.concurrency);
  const changed = await limit
    .map(candidates, async (candidate) => {
      const result = await gradeStudent(candidate, setting);
      const score = result?.score === null ? 'no score' : `${result?.score} of ${result?.maxScore}`;
      advance(result && `${candidate.student.id}: ${score}`);
      return result !== undefined;
    })
    .finally(() => limit.clearQueue());

  const members = candidates.map(({ folder }) => folder);
  const facts: ClassFacts = { outline: outlineOf(assignment), members, absent, roster, gradebook };
  const published = await inTurnOn(store, () => {
    store.write('class', facts);
    // The decisions are read again, since some may have been made meanwhile.
    const decisions = readDecisions(store);
    const written = publish(store, facts, standingsOf(store.members(facts), facts.outline, decisions), decisions);
    held.finish();
    return written;
  });
  const newcomers = add && before ? candidates.filter(({ kept }) => !kept).map(({ student }) => student.id) : [];
  const unkept = candidates
    .filter(({ kept, handedIn }) => handedIn.length === 0 && kept?.attempts.at(-1)?.work === unkeptWork)
    .map(({ student }) => student.id);
  const unchanged = changed.filter((isNew) => !isNew).length;
  return {
    ...published,
    remarks: [...(intake?.remarks ?? []), ...remarks, ...published.remarks],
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
