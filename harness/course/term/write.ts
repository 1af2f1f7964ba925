/** `stepgrade course`: derives the term's sheets and pages anew from the grade folders. */
import { rmSync } from 'node:fs';
import { fullScore } from '../../core/grade/score.js';
import { median } from '../../core/support/lists.js';
import { plural } from '../../core/support/text.js';
import { shownTime } from '../decisions/describe.js';
import { GradedClass } from '../decisions/graded-class.js';
import { putIfChanged } from '../folder/disk.js';
import { folderNames } from '../folder/names.js';
import type { Store } from '../folder/store.js';
import { listed } from '../grading/summary.js';
import { writeSheet } from '../publish/sheet-guard.js';
import { onClock } from '../time/clock.js';
import { whyBehind } from './behind.js';
import { Folders } from './folders.js';
import { fillGradebook } from './gradebook.js';
import { habitsOf } from './habits.js';
import { courseStore, newsOf, openCourse } from './late-days.js';
import { coursePage } from './page.js';
import { type Plan, pathIn, placeOf, readPlan } from './plan.js';
import type { Report } from './report.js';
import { courseCsv } from './sheet.js';
import { statementPage } from './statement.js';
import { toLookAt } from './to-look-at.js';
import { termsOf } from './totals.js';
import { shownPercent } from './words.js';

const names = { sheet: 'course.csv', gradebook: 'course-gradebook.csv', page: 'course.html', statements: 'statements' };

/** Gives what the command prints. `now` is ISO 8601. */
export async function writeCourse(folder: string, now = new Date().toISOString()): Promise<string[]> {
  const folders = new Folders(GradedClass.open);
  const course = await openCourse(await checked(readPlan(folder), folders), folders);
  const { plan, assignments } = course;
  const terms = termsOf(course, now);
  const book = plan.gradebook ? await fillGradebook(course, plan.gradebook, terms) : undefined;
  const files = folderNames(terms.map(({ student }) => student.id));
  const report: Report = {
    course,
    terms,
    habits: new Map(terms.map((term) => [term, habitsOf(term)])),
    behind: new Map(terms.map((term) => [term, whyBehind(term, plan)] as const).filter(([, why]) => why.length > 0)),
    statements: new Map(terms.map((term) => [term, `${names.statements}/${files.get(term.student.id)}.html`])),
    toLookAt: [...toLookAt(course, terms), ...(book?.toLookAt ?? [])],
    asOf: shownTime(
      onClock(now, assignments[0]?.graded.facts.zone ?? 'UTC')
        .toPlainDateTime()
        .toString(),
    ),
  };

  const store = courseStore(plan);
  const setAside = [
    ...writeSheet(store, names.sheet, Buffer.from(courseCsv(course, terms))),
    ...(book ? writeSheet(store, names.gradebook, book.data) : []),
  ];
  putIfChanged(store.path(names.page), coursePage(report));
  writeStatements(store, report);
  const written = [names.sheet, ...(book ? [names.gradebook] : []), names.page].map((name) => store.path(name));
  return [
    ...summaryOf(report),
    ...newsOf(course.rewritten),
    ...listed('To look at', report.toLookAt, Infinity),
    ...[...course.remarks, ...(book?.remarks ?? []), ...setAside],
    `Wrote ${written.join(', ')}, and ${plural(terms.length, 'statement')} in ${store.path(names.statements)}`,
  ];
}

/** What would make a total wrong, or lose a file of the instructor's, is refused before any folder is touched. */
async function checked(plan: Plan, folders: Folders): Promise<Plan> {
  const written = [names.sheet, names.gradebook].map((name) => placeOf(pathIn(plan.folder, name)));
  for (const key of ['roster', 'gradebook'] as const) {
    const name = plan[key];
    if (name && written.includes(placeOf(pathIn(plan.folder, name))))
      throw plan.file.mistake([key], `stepgrade writes a file named ${name}. Give yours another name.`);
  }
  for (const { name, at, graded } of await folders.of(plan)) {
    if (graded.isBeingGraded)
      throw plan.file.mistake(at, `"stepgrade grade" has not finished with ${name}. Wait for it, or run it again.`);
    if (fullScore(graded.facts.outline) === 0)
      throw plan.file.mistake(at, `${name} is worth no points, so it has no percentage. Take it out of the course.`);
  }
  return plan;
}

/** The statement of a student who has left is removed, lest it be handed out. No other file there is touched. */
function writeStatements(store: Store, { course, statements, habits, asOf }: Report): void {
  const paths = new Set(statements.values());
  for (const path of store.read<string[]>('statements') ?? [])
    if (!paths.has(path)) rmSync(store.path(path), { force: true });
  store.write('statements', [...paths]);
  for (const [term, path] of statements)
    putIfChanged(store.path(path), statementPage(term, habits.get(term) ?? [], course.plan, asOf.slice(0, 10)));
}

function summaryOf({ course: { plan, assignments }, terms, behind: { size: behind } }: Report): string[] {
  const totals = terms.flatMap(({ total }) => total ?? []);
  const open = terms.filter(({ isFinal }) => !isFinal).length;
  return [
    `${plan.title}: ${plural(terms.length, 'student')}, ${plural(assignments.length, 'assignment')}.${totals.length > 0 ? ` The median total is ${shownPercent(median(totals))}.` : ''}`,
    open > 0
      ? `${plural(open, 'total is', 'totals are')} not final: ${names.sheet} says why.`
      : 'Every total is final.',
    ...(behind > 0 ? [`${plural(behind, 'student is', 'students are')} falling behind: ${names.page} says why.`] : []),
  ];
}
