import type { Assignment } from '../../core/model/assignment.js';
import type { CaseResult } from '../../core/model/result.js';
import { caseMarkup } from '../../core/report/case-html.js';
import { type Markup, markup, page } from '../../core/report/markup.js';
import { groupBy, median } from '../../core/support/lists.js';
import { plural } from '../../core/support/text.js';
import { asset } from '../../host/system/package.js';
import { byCause } from '../causes.js';
import { isGradable } from '../decisions/standing.js';
import type { Row } from '../row.js';
import { figure, histogram, passRates, sortable, suspectCases } from './charts.js';

export interface Overview {
  assignment: Assignment;
  rows: Row[];
  folders: Map<string, string>;
  /** A student's first mistake in full. */
  exampleOf(row: Row): CaseResult | undefined;
  /** For each cause's key, a student's case that shows it. */
  causeExamples: Map<string, { id: string; item: CaseResult }>;
}

const most = { groups: 15, names: 40 };
const labels = {
  ungradable: 'Not graded',
  missing: 'Nothing handed in',
  error: 'Not graded: a fault',
  excused: 'Excused',
};

/** index.html: the class at a glance. */
export function overviewPage({ assignment, rows, folders, exampleOf, causeExamples }: Overview): string {
  const graded = rows.filter(({ score }) => score !== null);
  const judged = rows.filter(isGradable);
  const scores = graded.map(({ score }) => score as number);
  const link = ({ student }: Row, text: string): Markup =>
    !folders.has(student.id)
      ? markup`${text}`
      : markup`<a href="students/${encodeURIComponent(folders.get(student.id) ?? '').replaceAll('%2F', '/')}/feedback.html">${text}</a>`;
  const groups = [
    ...groupBy(
      judged.filter(({ mistake, causes }) => mistake && !causes?.length),
      ({ mistake }) => mistake?.group,
    ).values(),
  ].sort((a, b) => b.length - a.length);
  const causes = byCause(judged, (row) => row.causes ?? []);
  const card = (members: Row[], title: Markup, id: string | undefined, example: CaseResult | undefined): Markup => {
    const names = members.slice(0, most.names).map((row) => markup`${link(row, row.student.id)} `);
    return markup`<details class="card group"><summary><b>${plural(members.length, 'student')}:</b> ${title}</summary>
<p><small>For example ${id}, in "${example?.name}":</small></p>${example && caseMarkup({ ...example, trace: undefined })}
<p class="members">${names}${members.length > most.names && `and ${members.length - most.names} more; search the table for the mistake`}</p></details>`;
  };
  const causeGroup = ({ key, words, members }: (typeof causes)[number]): Markup =>
    card(members, markup`${words}`, causeExamples.get(key)?.id, causeExamples.get(key)?.item);
  const group = (members: Row[]): Markup => {
    const [first] = members as [Row];
    const example = exampleOf(first);
    const { step, cause } = first.mistake ?? {};
    const hasTwin = groups.some(
      ([other]) => other !== first && other?.mistake?.step === step && other?.mistake?.cause === cause,
    );
    const title = markup`${cause} <small>Step ${step}${hasTwin && `, "${example?.name}": ${example?.message}`}</small>`;
    return card(members, title, first.student.id, example);
  };
  // Whoever has no diagnosed cause goes by their first mistake.
  const cards = [
    ...causes.map((cause) => ({ size: cause.members.length, draw: () => causeGroup(cause) })),
    ...groups.map((members) => ({ size: members.length, draw: () => group(members) })),
  ].sort((a, b) => b.size - a.size);
  const line = (row: Row): Markup => {
    const { student, status, score, mistake, note } = row;
    const remark =
      status === 'graded' || status === 'unmarked' ? mistake && `${mistake.step}: ${mistake.cause}` : labels[status];
    const found = row.causes
      ?.map(({ words }) => words)
      .filter((words) => words !== mistake?.cause)
      .join('; ');
    return markup`<tr><td>${link(row, student.id)}<td>${student.name !== student.id && student.name}${student.late && markup` <small>late</small>`}<td>${score ?? ''}<td>${remark}${found && markup` <small>${found}</small>`}${note && status !== 'missing' && markup` <small>${note}</small>`}\n`;
  };
  const body = markup`<h1>${assignment.title}</h1>
<div class="figures">${[
    figure(graded.length, `graded, of ${rows.length}`),
    figure(graded.length > 0 ? Number(median(scores).toFixed(2)) : '–', 'median score'),
    figure(graded.filter(({ score, maxScore }) => score === maxScore).length, 'with full marks'),
    judged.length > graded.length && figure(judged.length - graded.length, 'not marked yet'),
    figure(rows.length - judged.length, 'with no score'),
  ]}</div>
${suspectCases(judged)}
<div class="pair"><section><h2>Scores</h2><div class="card chart">${histogram(graded)}<small>Students by score, from this percentage up</small></div></section><section><h2>Pass rate by step</h2>${passRates(assignment, judged)}</section></div>
${cards.length > 0 && markup`<h2>Causes</h2>${cards.slice(0, most.groups).map(({ draw }) => draw())}`}
${cards.length > most.groups && markup`<p>${plural(cards.length - most.groups, 'rarer cause')} can be found in the table.</p>`}
<h2>Students</h2>
<p><input type="search" id="search" placeholder="Search by id, name or mistake" aria-label="Search the students"> <small id="count" aria-live="polite"></small></p>
<div class="card list"><table class="scores"><thead><tr>${['Id', 'Name', 'Score', 'First mistake'].map((name) => sortable(name, name === 'Score'))}<tbody>
${rows.map(line)}</table></div>`;
  return page(
    `${assignment.title}: the class`,
    body,
    asset('course/overview', 'overview.css'),
    asset('course/overview', 'table.js'),
  );
}
