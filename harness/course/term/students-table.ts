/** The part of the course's page that has each student's term at a glance. */
import { type Markup, markup } from '../../core/report/markup.js';
import { pagesOf } from '../folder/facts.js';
import { sortable } from '../overview/charts.js';
import type { CourseAssignment } from './folders.js';
import { linkTo, pageIn, type Report } from './report.js';
import { type Grade, rounded, type StudentTerm } from './totals.js';
import { whyNotFinal } from './words.js';

export function studentsTable(assignments: CourseAssignment[], report: Report): Markup {
  const { groups, lateDays, warnBelow } = report.course.plan;
  const numbers = [
    'Total',
    ...groups.map(({ name }) => `${name} (group)`),
    ...assignments.map(({ title }) => title),
    ...(lateDays > 0 ? ['Late days left'] : []),
  ];
  const headings = [sortable('Id', false), sortable('Name', false), ...numbers.map((name) => sortable(name, true))];
  return markup`<h2 id="students">Students <small>An id leads to the student's statement, and a score to its feedback</small></h2>
<p><input type="search" id="search" placeholder="Search by id, name, missing, late…" aria-label="Search the students"> <small id="count" aria-live="polite"></small></p>
<p class="soft key"><span>All in percent</span> <span class="low">Below ${warnBelow}</span> <span class="dropped"><b>Dropped</b></span> <span><sup>+2</sup> Days late</span> <span>* Not final</span></p>
<div class="card list" role="region" aria-labelledby="students" tabindex="0"><table class="term"><thead><tr>${headings}<tbody>
${report.terms.map((term) => studentRow(term, report))}</table></div>`;
}

function gradeCell({ assignment, standing, state, percent, isDropped }: Grade, report: Report): Markup {
  const pages = standing?.result && state !== 'unmatched' && pagesOf(standing.member);
  const text = state === 'graded' ? markup`<b>${rounded(percent ?? 0)}</b>` : markup`<small>${state}</small>`;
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

function studentRow(term: StudentTerm, report: Report): Markup {
  const { student, total, isFinal, groups, grades, lateDaysUsed } = term;
  const { lateDays, warnBelow } = report.course.plan;
  const shown = (percent: number | null): string => (percent === null ? '–' : rounded(percent).toFixed(2));
  return markup`<tr><th scope="row">${linkTo(term, report, student.id)}<td>${student.name !== student.id && student.name}${report.behind.has(term) && markup` <small class="bad">behind</small>`}
<td class="number total${total !== null && rounded(total) < warnBelow && ' low'}"><b>${shown(total)}</b>${!isFinal && markup`<span class="open" title="${whyNotFinal(term).join(' ')}">*<span class="unseen"> not final</span></span>`}${groups.map(({ percent }) => markup`<td class="number group-total">${shown(percent)}`)}${grades.map((grade) => gradeCell(grade, report))}${lateDays > 0 && markup`<td class="number">${lateDays - lateDaysUsed}`}\n`;
}
