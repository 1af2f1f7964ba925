import { rmSync } from 'node:fs';
import type { CaseResult } from '../../core/model/result.js';
import { problemsOf } from '../../core/report/problems.js';
import { groupBy } from '../../core/support/lists.js';
import { byName } from '../../core/support/text.js';
import { causesOf } from '../causes.js';
import { classWideIn } from '../decisions/class-wide.js';
import { type Decision, inForce, policyOf } from '../decisions/decision.js';
import { describeEach, describeLosses, ended } from '../decisions/describe.js';
import { noteDecisions } from '../decisions/file.js';
import { isGradable, type Standing } from '../decisions/standing.js';
import { keepLearnt } from '../decisions/waivers.js';
import { putIfChanged } from '../folder/disk.js';
import { type ClassFacts, pagesOf, withinGroup } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import { inWords } from '../folder/worded.js';
import { idsOf } from '../intake/layout.js';
import { keepSheetsFromGit } from '../marking/files.js';
import type { Marks } from '../marking/marks.js';
import { overviewPage } from '../overview/page.js';
import { type Row, rowOf } from '../row.js';
import { Gradebook } from '../sheets/gradebook.js';
import { gradesCsv } from '../sheets/grades.js';
import { feedbackOf, resultJson } from './feedback.js';
import { type Final, keepFinals, lastFinals, movesBetween, type ScoreMove } from './moves.js';
import { writeSheet } from './sheet-guard.js';

export interface Published {
  rows: Row[];
  /** Since the sheets were last written. Absent if they never were. */
  moves: ScoreMove[] | undefined;
  /** The scores that the sheets had then. */
  earlier: Final[] | undefined;
  /** What the instructor should look at. */
  flags: string[];
  /** A sentence for each sheet that had been edited. */
  setAside: string[];
  remarks: string[];
  /** What to say when the folder has just been given its zone. */
  ofZone?: string[];
  /** What late days have changed in the course's other folders, or why they could not be worked out. */
  ofCourse?: string[];
  files: string[];
}

/** Whether `feedback` was last run with --show-hidden. */
export const showsHidden = (store: Store): boolean => store.read('released') === true;

/**
 * Derives every sheet and page from the facts, the decisions and the marks. Call it in turn.
 * `hasPages` tells of a student whose pages are known to be right already.
 */
export function publish(
  store: Store,
  facts: ClassFacts,
  standings: Iterable<Standing>,
  { decisions, marks }: { decisions: Decision[]; marks: Marks },
  hasPages = (_: Standing): boolean => false,
): Published {
  const { outline, gradebook } = facts;
  const stepIds = outline.steps.map(({ id }) => id);
  const rows: Row[] = [];
  const flagged: { id: string; flag: string }[] = [];
  const onTimeBySite: string[] = [];
  const memberPages = new Set<string | undefined>();
  const folders = new Map<string, string>();
  const examples = new Map<string, CaseResult | undefined>();
  const causeExamples = new Map<string, { id: string; item: CaseResult }>();
  const mistakeOf = ({ mistake }: Row): string => mistake?.group ?? '';
  const unused = new Set(inForce(classWideIn(decisions)).map(({ id }) => id));
  const touched: { student: string; applied: Standing['applied'] }[] = [];
  const options = { codeOf: marks.codeOf, showHidden: showsHidden(store) };
  if (marks.rubrics.length > 0) keepSheetsFromGit(store);
  noteDecisions(store, decisions);
  keepLearnt(store, decisions);
  for (const standing of standings) {
    const { member, result } = standing;
    const row = rowOf(standing, stepIds);
    rows.push(row);
    for (const id of Object.keys(standing.applied)) unused.delete(id);
    touched.push({ student: member.student.id, applied: standing.applied });
    flagged.push(...standing.flags.map((flag) => ({ id: member.student.id, flag })));
    if (standing.attempt?.late === false && !standing.lateness.time) onTimeBySite.push(member.student.id);
    for (const student of member.members ?? []) memberPages.add(pagesOf(withinGroup(member, student)));
    const pages = pagesOf(member);
    if (!pages || !result) continue;
    folders.set(member.student.id, pages);
    if (!hasPages(standing)) {
      putIfChanged(store.path('students', pages, 'feedback.html'), feedbackOf(standing, outline, 'html', options));
      putIfChanged(store.path('students', pages, 'result.json'), resultJson(standing, outline));
    }
    if (result.score === null || !isGradable(row)) continue;
    for (const { key, example } of causesOf(standing))
      if (!causeExamples.has(key)) causeExamples.set(key, { id: member.student.id, item: example() });
    if (!row.causes?.length && !examples.has(mistakeOf(row)))
      examples.set(mistakeOf(row), problemsOf(inWords(result)).costly[0]?.item);
  }
  rows.sort((a, b) => byName(a.student.id, b.student.id));
  // A member whose own decisions were undone has the group's page again.
  for (const pages of folders.values()) memberPages.delete(pages);
  for (const pages of memberPages) if (pages) rmSync(store.path('students', pages), { recursive: true, force: true });

  const earlier = lastFinals(store);
  const remarks: string[] = [];
  if (policyOf(decisions) && onTimeBySite.length > 0)
    remarks.push(`With no time, and on time by the course site's own due time: ${onTimeBySite.join(', ')}`);
  const setAside = writeSheet(store, 'grades.csv', Buffer.from(gradesCsv(outline, rows)));
  const exampleOf = (row: Row): CaseResult | undefined => examples.get(mistakeOf(row));
  putIfChanged(
    store.path('index.html'),
    overviewPage({ assignment: outline, rows, folders, exampleOf, causeExamples }),
  );
  if (gradebook) {
    const book = new Gradebook(gradebook, outline, gradebook.column);
    const filled = book.fill(rows.filter(({ status }) => status !== 'missing'));
    setAside.push(...writeSheet(store, 'gradebook.csv', filled.data));
    remarks.push(...filled.remarks);
  }
  const files = ['grades.csv', ...(gradebook ? ['gradebook.csv'] : []), 'index.html'].map((name) => store.path(name));
  keepFinals(store, rows);
  const flags = [
    ...marks.flagsBeyond(rows),
    ...idleDecisions(decisions, unused, rows),
    ...describeEach(decisions).flatMap(({ id, text }) => {
      const stillCosts = describeLosses(touched.map(({ student, applied }) => ({ student, cases: applied[id] ?? [] })));
      return stillCosts ? `${ended(text)} ${stillCosts}` : [];
    }),
    ...[...groupBy(flagged, ({ flag }) => flag)].map(([flag, all]) => `${all.map(({ id }) => id).join(', ')}: ${flag}`),
  ];
  return { rows, earlier, moves: earlier && movesBetween(earlier, rows), flags, setAside, remarks, files };
}

/** A typing error, a student who has gone or a change to the spec can leave a decision with nothing to decide. */
function idleDecisions(decisions: Decision[], unused: Set<string>, rows: Row[]): string[] {
  const ids = new Set(rows.flatMap(({ student }) => idsOf(student)));
  return describeEach(decisions).flatMap(({ id, student, text }) => {
    if (unused.has(id)) return [`this changes nobody's result: ${text}`];
    return student && !ids.has(student) ? [`${student}: not found, so this has no effect: ${text}`] : [];
  });
}
