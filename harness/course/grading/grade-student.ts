import { fullScore } from '../../core/grade/score.js';
import type { Assignment } from '../../core/model/assignment.js';
import { hasError } from '../../core/report/redact.js';
import { Ungradable } from '../../core/submission/errors.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import { parserFor } from '../../host/syntax/parser.js';
import { digest } from '../../host/system/cache.js';
import { type Backend, type Done, Halt } from '../backend.js';
import { put } from '../folder/disk.js';
import {
  type Attempt,
  type Marked,
  type NoResult,
  type StoredResult,
  unkeptWork,
  unreadWork,
} from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import { formerWordsOf, inWords, isWorded, type StoredCase } from '../folder/worded.js';
import type { CodeKeeper } from '../marking/keep-code.js';
import { moveBetween } from './moves.js';
import { rescore } from './rescore.js';
import type { Taken } from './take-in.js';

/** What is the same for every student in one run of `grade`. */
export interface ClassRun {
  assignment: Assignment;
  /** Equal in two runs that give the same work the same verdicts. */
  fingerprint: string;
  store: Store;
  backend: Backend;
  /** Absent unless a step is marked by hand. */
  keeper?: CodeKeeper | undefined;
  run: number;
  /** Adds up over the run. */
  counts: Done['counts'];
}

/** Grades each attempt whose result no longer holds. Gives the latest's result, if it is new. */
export async function gradeStudent(candidate: Taken, setting: ClassRun): Promise<StoredResult | NoResult | undefined> {
  const { student, folder, kept, attempts } = candidate;
  const { store, run } = setting;
  const [latest, wasLatest] = [attempts.at(-1), kept?.attempts.at(-1)];
  const before = wasLatest && store.marked(folder, wasLatest);
  let news: StoredResult | NoResult | undefined;
  for (const attempt of new Map(attempts.map((other) => [other.work, other])).values()) {
    const isLatest = attempt.work === latest?.work;
    const stored = isLatest && attempt.work === wasLatest?.work ? before : store.marked(folder, attempt);
    const fingerprint = digest(setting.fingerprint, attempt.work);
    const holds = stored && (attempt.work === unkeptWork || (stored.fingerprint === fingerprint && isSound(stored)));
    const verdicts = holds ? stored.result : await gradeAttempt(attempt, folder, fingerprint, setting);
    const result = scored(verdicts, setting.assignment);
    if (result.score !== null) await setting.keeper?.keep(store, folder, attempt);
    const earlier = isLatest ? before : stored;
    if (holds && earlier === stored && scoresOf(result) === scoresOf(stored.result)) continue;
    if (isLatest && earlier) archive(earlier, candidate, store);
    store.saveMarked(folder, attempt, {
      result,
      ...(stored && formerOf(stored, result, Boolean(holds))),
      fingerprint,
      run,
      moved: earlier && moveBetween(earlier.result, result),
    });
    if (isLatest) news = result;
  }
  // The ledger goes last, so that it never names an attempt which has no result.
  if (JSON.stringify({ student, attempts }) !== JSON.stringify(kept)) store.saveLedger(folder, { student, attempts });
  return news;
}

/** What is kept of a result in words that is replaced, so that waivers of 1.1.0 go on holding. */
function formerOf(stored: Marked, result: Marked['result'], holds: boolean): Pick<Marked, 'former' | 'formerWords'> {
  const { formerWords, former = stored.result } = stored;
  if (holds || !isWorded(former)) return { formerWords };
  return isSound({ result }) ? { formerWords: formerWordsOf(former, result) } : { former };
}

const isSound = ({ result }: Pick<Marked, 'result'>): boolean =>
  result.score === null ? !result.fault : !hasError(result);

/** All of a result that `scored` can change. */
const scoresOf = (result: StoredResult | NoResult): string =>
  JSON.stringify([
    'title' in result && result.title,
    result.maxScore,
    result.steps.map(({ title, score, maxScore, cases }) => [title, score, maxScore, cases.map(creditOf)]),
  ]);
const creditOf = ({ credit, status }: StoredCase): number =>
  credit ?? Number(status === 'passed' || status === 'carried');

/** Points are no part of the fingerprint, so a change of points alone costs only this. */
const scored = (result: StoredResult | NoResult, assignment: Assignment): StoredResult | NoResult =>
  result.score === null ? { ...result, maxScore: fullScore(assignment) } : rescore(result, assignment);

async function gradeAttempt(
  attempt: Attempt,
  folder: string,
  fingerprint: string,
  { assignment, store, backend, counts }: ClassRun,
): Promise<StoredResult | NoResult> {
  try {
    if (attempt.refusal) throw new (attempt.work === unreadWork ? Error : Ungradable)(attempt.refusal);
    const submission = await prepareSubmission(store.upload(folder, attempt), assignment.programs, parserFor);
    const recordings = store.recordings(folder, attempt);
    const done = await backend.grade({ submission, recordings }, digest(fingerprint, folder));
    for (const { status, error } of done.result.steps.flatMap(({ cases }) => cases))
      if (status === 'error') haltIfFull(error);
    counts.ran += done.counts.ran;
    counts.replayed += done.counts.replayed;
    if (done.recordings) store.saveRecordings(folder, attempt, done.recordings);
    return done.result;
  } catch (error) {
    if (error instanceof Halt) throw error;
    const fault = error instanceof Ungradable ? undefined : error instanceof UsageError ? 'set-up' : 'stepgrade';
    if (fault === 'stepgrade') haltIfFull(messageOf(error));
    const reason = `${fault === 'stepgrade' ? 'stepgrade itself went wrong: ' : ''}${messageOf(error)}`;
    return { format: 1, assignment: assignment.name, score: null, maxScore: 0, reason, fault, steps: [] };
  }
}

/** Only the message of an error comes back from the process that grades. */
function haltIfFull(message = ''): void {
  if (/\b(ENOSPC|EDQUOT): /.test(message))
    throw new Halt(
      'The disk for temporary files is full; free some space or set TMPDIR, and run the same command again.',
    );
}

function archive(
  { result, former: _, formerWords: __, ...grading }: Marked,
  { student, folder }: Taken,
  store: Store,
): void {
  put(
    store.path('students', folder, `result-run-${grading.run}.json`),
    `${JSON.stringify({ ...(result.score === null ? result : inWords(result)), student, grading })}\n`,
  );
}
