import { join, resolve } from 'node:path';
import { fullScore } from '../../core/grade/score.js';
import { selectCases } from '../../core/grade/select.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { CaseResult } from '../../core/model/result.js';
import { problemsOf } from '../../core/report/problems.js';
import { UsageError } from '../../core/support/errors.js';
import { byName, oneLine, plural } from '../../core/support/text.js';
import { type Intake, openIntake } from '../../course/intake/intake.js';
import { localBackend } from '../../course/local.js';
import { suspectsOf } from '../../course/overview/charts.js';
import { overviewPage } from '../../course/overview/page.js';
import type { Row } from '../../course/row.js';
import { gradeClass } from '../../course/run.js';
import { Gradebook } from '../../course/sheets/gradebook.js';
import { gradesCsv } from '../../course/sheets/grades.js';
import { applyRoster, readRoster } from '../../course/sheets/roster.js';
import { folderNames, Store } from '../../course/store.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { type GradeFlags, gradeOptions } from '../options.js';
import { Progress, say } from '../progress.js';

interface Flags extends GradeFlags {
  out: string;
  roster?: string;
  gradebook?: string;
  column?: string;
  layout?: string;
  queue?: string;
}

const mostListed = 20;

export async function runGrade(name: string, input: string, flags: Flags): Promise<void> {
  const assignment = await loadAssignment(name);
  selectCases(assignment, {});
  if (flags.column && !flags.gradebook)
    throw new UsageError('--column names a column of the gradebook, so it needs --gradebook FILE.');
  const intake = await openIntake(input, assignment, flags.out, flags.layout);
  try {
    await gradeIntake(assignment, intake, input, flags);
  } finally {
    intake.close();
  }
}

async function gradeIntake(assignment: Assignment, intake: Intake, input: string, flags: Flags): Promise<void> {
  const students = intake.submitters.map(({ student }) => student);
  const { absent, strangers } = flags.roster
    ? applyRoster(students, readRoster(flags.roster))
    : { absent: [], strangers: [] };
  const gradebook = flags.gradebook ? new Gradebook(flags.gradebook, assignment, flags.column) : undefined;
  const options = gradeOptions(flags, 'required');
  const secrets = [input, flags.out, flags.roster, flags.gradebook].flatMap((path) => (path ? [resolve(path)] : []));
  const backend = flags.queue
    ? await (await import('../../course/queue/coordinator.js')).queueBackend(
        flags.queue,
        assignment,
        options,
        resolve(flags.out),
        say,
      )
    : await localBackend({ assignment, options, secrets });
  let store: Store | undefined;
  try {
    store = new Store(flags.out, assignment.name);
    say(`Found ${plural(students.length, 'submission')}, laid out as ${intake.layout}.`);
    const folders = folderNames(students.map(({ id }) => id));
    const progress = new Progress(students.length);
    let unchanged = 0;
    const onRow = ({ student, score, maxScore }: Row, reused: boolean): void => {
      unchanged += Number(reused);
      progress.advance(
        reused ? undefined : `${student.id}: ${score === null ? 'no score' : `${score} of ${maxScore}`}`,
      );
    };
    const missing = absent.map(
      (student): Row => ({
        student,
        status: 'missing',
        score: null,
        maxScore: fullScore(assignment),
        stepScores: [],
        failed: [],
        note: 'Nothing was handed in.',
      }),
    );
    const rows = [
      ...(await gradeClass(intake.submitters, { assignment, options, store, backend, folders, onRow })),
      ...missing,
    ];
    rows.sort((a, b) => byName(a.student.id, b.student.id));

    const exampleOf = ({ student }: Row): CaseResult | undefined => {
      const stored = store?.read(folders.get(student.id) ?? '');
      return stored && stored.score !== null ? problemsOf(stored).costly[0]?.item : undefined;
    };
    store.write('grades.csv', gradesCsv(assignment, rows));
    store.write('index.html', overviewPage({ assignment, rows, folders, exampleOf }));
    const filled = gradebook?.fill(rows.filter(({ status }) => status !== 'missing'));
    if (filled) store.write('gradebook.csv', filled.data);
    store.finish();

    const current = new Set(folders.values());
    const graded = rows.filter(({ score }) => score !== null);
    const lines = [
      `${graded.length} of ${plural(rows.length, 'student')} graded${unchanged > 0 ? ` (${unchanged} unchanged, and not run again)` : ''}.`,
      ...listed(
        'No score',
        rows
          .filter(({ score, status }) => score === null && status !== 'missing')
          .map(({ student, note }) => `${student.id}: ${note}`),
      ),
      ...listed(
        'Handed in nothing',
        absent.map(({ id, name }) => `${id} ${name}`.trim()),
      ),
      ...listed(
        'Not on the roster',
        strangers.map(({ id }) => id),
      ),
      ...listed('Not taken for a submission', intake.ignored),
      ...listed('Scores that moved', rows.flatMap(describeMove), Number.POSITIVE_INFINITY),
      ...listed(
        'Graded earlier but not in this input, so kept under students/ only',
        store.students().filter((folder) => !current.has(folder)),
      ),
      ...listed('Nearly everyone fails these, so check the spec', suspectsOf(assignment, graded)),
      ...(filled?.remarks ?? []),
      `Wrote ${['grades.csv', ...(filled ? ['gradebook.csv'] : []), 'index.html'].map((file) => join(flags.out, file)).join(', ')}`,
    ];
    process.stdout.write(`${lines.map(oneLine).join('\n')}\n`);
    process.exitCode = rows.some(({ fault }) => fault === 'stepgrade') ? 3 : rows.some(({ fault }) => fault) ? 2 : 0;
  } finally {
    await backend.close();
    store?.unlock();
  }
}

function describeMove({ student, score, moved }: Row): string[] {
  if (!moved) return [];
  const cases = [
    ...moved.cases.slice(0, 3),
    ...(moved.cases.length > 3 ? [`${moved.cases.length - 3} more`] : []),
  ].join('; ');
  return [`${student.id}: ${moved.from ?? 'no score'} → ${score ?? 'no score'}${cases && ` (${cases})`}`];
}

function listed(title: string, items: string[], most = mostListed): string[] {
  const rest = items.length > most ? [`  and ${items.length - most} more`] : [];
  return items.length > 0 ? [`${title}:`, ...items.slice(0, most).map((item) => `  ${item}`), ...rest] : [];
}
