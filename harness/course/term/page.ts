/** course.html: the term at a glance, for the instructor. */
import { relative } from 'node:path';
import { type Markup, markup, page } from '../../core/report/markup.js';
import { groupBy, median } from '../../core/support/lists.js';
import { plural } from '../../core/support/text.js';
import { asset } from '../../host/system/package.js';
import { shownTime } from '../decisions/describe.js';
import { pagesOf } from '../folder/facts.js';
import { figure, histogram, sortable } from '../overview/charts.js';
import { whyBehind } from './behind.js';
import { type CourseAssignment, inDueOrder } from './folders.js';
import type { Habit } from './habits.js';
import type { Course } from './late-days.js';
import { type Grade, rounded, type StudentTerm } from './totals.js';
import { shownPercent, titlesOf, whyNotFinal } from './words.js';

export interface Report {
  course: Course;
  terms: StudentTerm[];
  habits: Map<StudentTerm, Habit[]>;
  /** The path of each student's statement, from the course's folder. */
  statements: Map<StudentTerm, string>;
  toLookAt: string[];
  asOf: string;
}

const most = { toLookAt: 6, behind: 8, habits: 8, ownHabits: 2 };

const hrefOf = (path: string): string => path.split(/[\\/]/).map(encodeURIComponent).join('/');
const medianOf = (percents: number[]): string => (percents.length > 0 ? `${Math.round(median(percents))}%` : '–');
const chartOf = (percents: number[]): Markup => histogram(percents.map((score) => ({ score, maxScore: 100 })));

/** The first few, and the rest behind a line that opens them. */
const fewOf = (items: Markup[], few: number, noun: string): Markup =>
  markup`<ul class="plain">${items.slice(0, few)}</ul>${items.length > few && markup`<details class="more"><summary>${plural(items.length - few, `more ${noun}`)}</summary><ul class="plain">${items.slice(few)}</ul></details>`}`;

const linkTo = (term: StudentTerm, { statements }: Report, text = term.student.name || term.student.id): Markup =>
  markup`<a href="${hrefOf(statements.get(term) ?? '')}">${text}</a>`;

const pageIn = ({ path }: CourseAssignment, { course }: Report, name: string): string =>
  hrefOf(`${relative(course.plan.folder, path)}/${name}`);

export function coursePage(report: Report): string {
  const { course, terms, toLookAt, asOf } = report;
  const { plan } = course;
  const assignments = inDueOrder(course.assignments);
  const totals = terms.flatMap(({ total }) => total ?? []);
  const reasons = new Map(terms.map((term) => [term, whyBehind(term, plan)]));
  const behind = terms.filter((term) => reasons.get(term)?.length).sort((a, b) => Number(a.total) - Number(b.total));
  const weights = plan.groups.map(
    ({ name, weight, dropLowest }) => `${name} ${weight}${dropLowest > 0 ? ` (${dropLowest} dropped)` : ''}`,
  );
  const body = markup`<header><div><h1>${plan.title}</h1><p class="soft">As of ${asOf}. Weights: ${weights.join(', ')}.${plan.lateDays > 0 && ` ${plural(plan.lateDays, 'free late day')}.`}</p></div>
<nav aria-label="On this page"><a href="#behind">Falling behind</a> <a href="#assignments">Assignments</a> <a href="#habits">Mistakes</a> <a href="#students">Students</a></nav></header>
<div class="figures">${[
    figure(terms.length, terms.length === 1 ? 'student' : 'students'),
    figure(medianOf(totals), 'median total'),
    figure(behind.length, 'falling behind'),
    figure(terms.filter(({ isFinal }) => !isFinal).length, 'with a total that is not final'),
  ]}</div>
${
  toLookAt.length > 0 &&
  markup`<section class="card warning"><h2>To look at</h2>${fewOf(
    toLookAt.map((line) => markup`<li>${line}`),
    most.toLookAt,
    'line',
  )}</section>`
}
<h2 id="behind">Falling behind</h2>
<div class="card behind">${
    behind.length === 0
      ? 'Nobody has a low total, falling scores or missing work that stands out.'
      : fewOf(
          behind.map((term) => behindLine(term, reasons.get(term) ?? [], report)),
          most.behind,
          'student',
        )
  }</div>
<h2 id="assignments">Assignments <small>Students by score, from each percentage up</small></h2>
<div class="charts"><section class="card"><h3>Total</h3><p class="soft">Median ${medianOf(totals)}</p>${chartOf(totals)}<p class="soft">${plural(totals.length, 'student')}</p></section>
${assignments.map((assignment, index) =>
  assignmentCard(
    assignment,
    terms.map(({ grades }) => grades[index] as Grade),
    report,
  ),
)}</div>
<h2 id="habits">Mistakes that keep coming back</h2>${habitsMarkup(assignments, report)}
<h2 id="students">Students</h2>
<p><input type="search" id="search" placeholder="Search by id, name, missing, late…" aria-label="Search the students"> <small id="count" aria-live="polite"></small></p>
<p class="soft key"><span class="low">Below ${plan.warnBelow}%</span> <span class="dropped"><b>Dropped</b></span> <span><sup>+2</sup> days late</span> <span>An id leads to the student's statement, and a score to its feedback.</span></p>
<div class="card list" role="region" aria-labelledby="students" tabindex="0"><table class="term"><thead><tr>${[
    sortable('Id', false),
    sortable('Name', false),
    sortable('Total', true),
    ...plan.groups.map(({ name }) => sortable(name, true)),
    ...assignments.map(({ title }) => sortable(title, true)),
    plan.lateDays > 0 && sortable('Late days left', true),
  ]}<tbody>
${terms.map((term) => studentRow(term, behind.includes(term), report))}</table></div>`;
  const style =
    asset('course/overview', 'overview.css') + asset('course/term', 'term.css') + asset('course/term', 'course.css');
  return page(`${plan.title}: the term`, body, style, asset('course/overview', 'table.js'));
}

/** A bar for each assignment, in order. The reasons beside it say the same in words. */
const trend = ({ grades }: StudentTerm): Markup =>
  markup`<span class="trend" aria-hidden="true">${grades.map(
    ({ assignment, percent, state }) =>
      markup`<span title="${assignment.title}: ${state === 'graded' ? shownPercent(percent) : state}"${state === 'missing' && markup` class="none"`}><i style="height:${Math.min(100, Math.round(percent ?? 0))}%"></i></span>`,
  )}</span>`;

function behindLine(term: StudentTerm, reasons: string[], report: Report): Markup {
  const { id, name } = term.student;
  const habits = (report.habits.get(term) ?? []).slice(0, most.ownHabits);
  return markup`<li><span>${linkTo(term, report)}${name && name !== id && markup`<small>${id}</small>`}</span><b class="number">${shownPercent(term.total)}</b>${trend(term)}
<span>${reasons.join(' ')}${habits.map(({ words, grades }) => markup`<small>In ${plural(grades.length, 'assignment')}: ${words}</small>`)}</span>`;
}

function assignmentCard(assignment: CourseAssignment, grades: Grade[], report: Report): Markup {
  const { title, policy } = assignment;
  const percents = grades.flatMap(({ state, percent }) => (state === 'graded' ? (percent ?? []) : []));
  const late = grades.filter(({ standing, state }) => standing?.isLate && state !== 'excused').length;
  const counts = [...groupBy(grades, ({ state }) => state)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([state, { length }]) => `${length} ${state}`);
  return markup`<section class="card"><h3><a href="${pageIn(assignment, report, 'index.html')}">${title}</a></h3>
<p class="soft">Median ${medianOf(percents)}${policy?.due && `, due ${shownTime(policy.due).slice(0, 10)}`}</p>${chartOf(percents)}
<p class="soft">${[...counts, ...(late > 0 ? [`${late} late`] : [])].join(', ')}</p></section>`;
}

function habitsMarkup(assignments: CourseAssignment[], report: Report): Markup {
  const all = [...report.habits].flatMap(([term, habits]) => habits.map((habit) => ({ ...habit, term })));
  const kinds = [...groupBy(all, ({ key }) => key).values()].sort((a, b) => b.length - a.length);
  const lines = kinds.map((same) => {
    const grades = groupBy(
      same.flatMap((habit) => habit.grades),
      ({ assignment }) => assignment,
    );
    const where = assignments.flatMap((one) => (grades.has(one) ? `${one.title} (${grades.get(one)?.length})` : []));
    const who = same
      .toSorted((a, b) => b.grades.length - a.grades.length)
      .map((habit) => markup`<li>${linkTo(habit.term, report)} <small>${titlesOf(habit.grades)}</small>`);
    return markup`<li><details><summary><b>${plural(same.length, 'student')}:</b> ${same[0]?.words}<small>${where.join(', ')}</small></summary><ul>${who}</ul></details>`;
  });
  return markup`<div class="card habits">${lines.length === 0 ? 'No student has made one kind of mistake in two assignments.' : fewOf(lines, most.habits, 'mistake')}</div>`;
}

function gradeCell({ assignment, standing, state, percent, isDropped }: Grade, report: Report): Markup {
  const pages = standing?.result && state !== 'unmatched' && pagesOf(standing.member);
  const text =
    state === 'graded' ? markup`<b>${Math.floor(rounded(percent ?? 0))}</b>` : markup`<small>${state}</small>`;
  const days = standing?.isLate && state !== 'excused' && standing.lateness.days;
  const classes = [
    percent !== null && rounded(percent) < report.course.plan.warnBelow && 'low',
    isDropped && 'dropped',
  ];
  // Thousands of stops would make Tab useless. An assignment's own page leads to the same feedback.
  const linked = pages
    ? markup`<a tabindex="-1" href="${pageIn(assignment, report, `students/${pages}/feedback.html`)}">${text}</a>`
    : text;
  return markup`<td class="${['number', ...classes].filter(Boolean).join(' ')}">${linked}${days && markup`<sup>+${days}<span class="unseen"> ${days === 1 ? 'day' : 'days'} late</span></sup>`}${isDropped && markup`<span class="unseen"> dropped</span>`}`;
}

function studentRow(term: StudentTerm, isBehind: boolean, report: Report): Markup {
  const { student, total, isFinal, groups, grades, lateDaysUsed } = term;
  const { lateDays, warnBelow } = report.course.plan;
  const shown = (percent: number | null): string => (percent === null ? '–' : rounded(percent).toFixed(2));
  return markup`<tr><th scope="row">${linkTo(term, report, student.id)}<td>${student.name !== student.id && student.name}${isBehind && markup` <small class="bad">behind</small>`}
<td class="number total${total !== null && rounded(total) < warnBelow && ' low'}"><b>${shown(total)}</b>${!isFinal && markup` <small title="${whyNotFinal(term).join(' ')}">not final</small>`}${groups.map(({ percent }) => markup`<td class="number group-total">${shown(percent)}`)}${grades.map((grade) => gradeCell(grade, report))}${lateDays > 0 && markup`<td class="number">${lateDays - lateDaysUsed}`}\n`;
}
