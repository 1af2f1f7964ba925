import pLimit from 'p-limit';
import { fullScore } from '../core/grade/score.js';
import type { Assignment } from '../core/model/assignment.js';
import type { Result } from '../core/model/result.js';
import { renderHtml } from '../core/report/html.js';
import { markup, page } from '../core/report/markup.js';
import { hasError, redact } from '../core/report/redact.js';
import { Ungradable } from '../core/submission/errors.js';
import { messageOf, UsageError } from '../core/support/errors.js';
import type { GradeOptions } from '../host/grading/options.js';
import { digest } from '../host/system/cache.js';
import { type Backend, Halt } from './backend.js';
import { fingerprinter } from './fingerprint.js';
import type { Submitter } from './intake/intake.js';
import { moveBetween, type NoResult, type Row, rowOf, type Stored } from './row.js';
import type { Store } from './store.js';

export interface ClassRun {
  assignment: Assignment;
  options: GradeOptions;
  store: Store;
  backend: Backend;
  /** Each student's folder, by id. */
  folders: Map<string, string>;
  /** `reused` means that the stored result still held. */
  onRow(row: Row, reused: boolean): void;
}

/** Grades whoever has no result that still holds, and stores each result as it comes. */
export async function gradeClass(
  submitters: Submitter[],
  { assignment, options, store, backend, folders, onRow }: ClassRun,
): Promise<Row[]> {
  const fingerprintOf = fingerprinter(assignment, options);
  const noResult = (error: unknown): NoResult => {
    if (error instanceof Halt) throw error;
    const fault = error instanceof Ungradable ? undefined : error instanceof UsageError ? 'set-up' : 'stepgrade';
    const reason = `${fault === 'stepgrade' ? 'stepgrade itself went wrong: ' : ''}${messageOf(error)}`;
    return {
      format: 1,
      assignment: assignment.name,
      score: null,
      maxScore: fullScore(assignment),
      reason,
      fault,
      steps: [],
    };
  };
  const one = async ({ student, read }: Submitter): Promise<Row> => {
    const folder = folders.get(student.id) as string;
    const submission = await read().catch(noResult);
    const fingerprint = fingerprintOf('reason' in submission ? submission.reason : submission);
    const earlier = store.read(folder);
    const isSound = earlier && (earlier.score === null ? !earlier.fault : !hasError(earlier));
    const reused = Boolean(isSound && earlier.grading.fingerprint === fingerprint);
    let stored = { ...earlier, student } as Stored;
    if (!reused) {
      const result =
        'reason' in submission
          ? submission
          : await backend.grade(submission, digest(fingerprint, student.id)).catch(noResult);
      stored = {
        ...result,
        student,
        grading: { fingerprint, run: store.run, moved: earlier && moveBetween(earlier, result) },
      };
    }
    if (!reused || !store.hasPage(folder) || JSON.stringify(earlier?.student) !== JSON.stringify(student)) {
      store.save(
        folder,
        stored,
        feedbackPage(stored, assignment, student.name || student.id),
        reused ? undefined : earlier,
      );
    }
    const row = rowOf(stored, student, store.run);
    onRow(row, reused);
    return row;
  };
  const inTurn = pLimit(backend.concurrency);
  return inTurn.map(submitters, one).finally(() => inTurn.clearQueue());
}

function feedbackPage(result: Result | NoResult, { title }: Assignment, name: string): string {
  if (result.score !== null) return renderHtml(redact(result), {}, name);
  return page(
    `${title}: ${name}`,
    markup`<h1>${title} <small>${name}</small></h1><h2>Not graded</h2><p class="card">${result.reason}</p>`,
    '',
  );
}
