import type { CaseResult } from '../../core/model/result.js';
import { problemsOf } from '../../core/report/problems.js';
import { byName } from '../../core/support/text.js';
import { describe } from '../decisions/describe.js';
import { noteDecisions } from '../decisions/file.js';
import { Rulings } from '../decisions/rulings.js';
import type { Decision } from '../decisions/schema.js';
import { standingOf } from '../decisions/standing.js';
import { putIfChanged } from '../folder/disk.js';
import type { ClassFacts, Member } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import { withSheet } from '../grading/kept-sheets.js';
import { overviewPage } from '../overview/page.js';
import { type Row, rowOf } from '../row.js';
import { Gradebook } from '../sheets/gradebook.js';
import { gradesCsv } from '../sheets/grades.js';
import { feedbackOf, resultJson } from './feedback.js';
import { writeSheet } from './sheet-guard.js';

export interface Published {
  rows: Row[];
  /** What the instructor should look at. */
  flags: string[];
  /** A sentence for each sheet that had been edited. */
  setAside: string[];
  remarks: string[];
  files: string[];
}

/** Derives every sheet and page from the facts and the decisions. Call it in turn. */
export function publish(store: Store, facts: ClassFacts, members: Iterable<Member>, decisions: Decision[]): Published {
  const { outline, gradebook } = facts;
  const rulings = new Rulings(outline, decisions);
  const stepIds = outline.steps.map(({ id }) => id);
  const rows: Row[] = [];
  const flags: string[] = [];
  const folders = new Map<string, string>();
  const examples = new Map<string, CaseResult | undefined>();
  const mistakeOf = ({ mistake }: Row): string => JSON.stringify(mistake);
  noteDecisions(store, decisions);
  for (const member of members) {
    const standing = standingOf(member, rulings);
    const row = rowOf(standing, stepIds);
    rows.push(row);
    flags.push(...standing.flags.map((flag) => `${member.student.id}: ${flag}`));
    const { result } = standing;
    if (!member.folder || !result) continue;
    folders.set(member.student.id, member.folder);
    putIfChanged(store.path('students', member.folder, 'feedback.html'), feedbackOf(standing, outline, 'html'));
    putIfChanged(store.path('students', member.folder, 'result.json'), resultJson(standing));
    if (result.score !== null && row.score !== null && !examples.has(mistakeOf(row)))
      examples.set(mistakeOf(row), problemsOf(result).costly[0]?.item);
  }
  rows.sort((a, b) => byName(a.student.id, b.student.id));

  const remarks: string[] = [];
  const setAside = writeSheet(store, 'grades.csv', Buffer.from(gradesCsv(outline, rows)));
  const exampleOf = (row: Row): CaseResult | undefined => examples.get(mistakeOf(row));
  putIfChanged(store.path('index.html'), overviewPage({ assignment: outline, rows, folders, exampleOf }));
  if (gradebook) {
    const book = withSheet(gradebook, (file) => new Gradebook(file, outline, gradebook.column));
    const filled = book.fill(rows.filter(({ status }) => status !== 'missing'));
    setAside.push(...writeSheet(store, 'gradebook.csv', filled.data));
    remarks.push(...filled.remarks);
  }
  const files = ['grades.csv', ...(gradebook ? ['gradebook.csv'] : []), 'index.html'].map((name) => store.path(name));
  return { rows, flags: [...idleDecisions(rulings, rows), ...flags], setAside, remarks, files };
}

/** Decisions that name a student, step or case which the class does not have. */
function idleDecisions({ decisions, outline }: Rulings, rows: Row[]): string[] {
  const ids = new Set(rows.map(({ student }) => student.id));
  return decisions.flatMap((decision) => {
    const { student, step, drop } = decision;
    const cases = outline.steps.find(({ id }) => id === step)?.cases;
    const isThere = student ? ids.has(student) : !step || cases?.some(({ name }) => name === (drop ?? name));
    return isThere ? [] : [`${student ?? `step ${step}`}: not found, so this has no effect: ${describe(decision)}`];
  });
}
