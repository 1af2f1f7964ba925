/** course.html: the term at a glance, for the instructor. */
import { type Markup, markup, page } from '../../core/report/markup.js';
import { groupBy, median } from '../../core/support/lists.js';
import { plural } from '../../core/support/text.js';
import { asset } from '../../host/system/package.js';
import { figure, histogram } from '../overview/charts.js';
import { type CourseAssignment, inDueOrder } from './folders.js';
import { linkTo, pageIn, type Report } from './report.js';
import { studentsTable } from './students-table.js';
import { gradeFor, percentOf, type StudentTerm } from './totals.js';
import { shownPercent, titlesOf } from './words.js';

const most = { toLookAt: 6, behind: 5, habits: 8, ownHabits: 2 };

const medianOf = (percents: number[]): string => (percents.length > 0 ? shownPercent(median(percents)) : '–');
const chartOf = (percents: number[]): Markup => histogram(percents.map((score) => ({ score, maxScore: 100 })));

/** The first few, and the rest behind a line that opens them. */
const fewOf = (items: Markup[], few: number, noun: string): Markup =>
  markup`<ul class="plain">${items.slice(0, few)}</ul>${items.length > few && markup`<details class="more"><summary>${plural(items.length - few, `more ${noun}`)}</summary><ul class="plain">${items.slice(few)}</ul></details>`}`;

export function coursePage(report: Report): string {
  const { course, terms, behind, asOf } = report;
  const { title, groups, lateDays } = course.plan;
  const assignments = inDueOrder(course.assignments);
  const totals = terms.flatMap(({ total }) => total ?? []);
  const weights = groups.map(
    ({ name, weight, dropLowest }) => `${name} ${weight}${dropLowest > 0 ? ` (${dropLowest} dropped)` : ''}`,
  );
  const toLookAt = report.toLookAt.map((line) => markup`<li>${line}`);
  const lowestFirst = [...behind].sort(([a], [b]) => Number(a.total) - Number(b.total));
  const behindLines = lowestFirst.map(([term, reasons]) => behindLine(term, reasons, report));
  const nobody = 'Nobody has a low total, falling scores or missing work that stands out.';
  const body = markup`<header><div><h1>${title}</h1><p class="soft">As of ${asOf}. Weights: ${weights.join(', ')}.${lateDays > 0 && ` ${plural(lateDays, 'free late day')}.`}</p></div>
<nav aria-label="On this page"><a href="#behind">Falling behind</a> <a href="#assignments">Assignments</a> <a href="#habits">Mistakes</a> <a href="#students">Students</a></nav></header>
<div class="figures">${[
    figure(terms.length, terms.length === 1 ? 'student' : 'students'),
    figure(medianOf(totals), 'median total'),
    figure(behind.size, 'falling behind'),
    figure(terms.filter(({ isFinal }) => !isFinal).length, 'with a total that is not final'),
  ]}</div>
${toLookAt.length > 0 && markup`<section class="card warning"><h2>To look at</h2>${fewOf(toLookAt, most.toLookAt, 'line')}</section>`}
<h2 id="behind">Falling behind</h2>
<div class="card behind">${behind.size === 0 ? nobody : fewOf(behindLines, most.behind, 'student')}</div>
<h2 id="assignments">Assignments <small>Students by score, from each percentage up</small></h2>
<div class="charts"><section class="card"><h3>Total</h3><p class="soft">Median ${medianOf(totals)}</p>${chartOf(totals)}<p class="soft">${plural(totals.length, 'student')}</p></section>
${assignments.map((assignment) => assignmentCard(assignment, report))}</div>
<h2 id="habits">Mistakes that keep coming back <small>For the same student, in two assignments or more</small></h2>${habitsMarkup(assignments, report)}
${studentsTable(assignments, report)}`;
  const styles = [
    asset('course/overview', 'overview.css'),
    ...['term.css', 'course.css'].map((name) => asset('course/term', name)),
  ];
  return page(`${title}: the term`, body, styles.join(''), asset('course/overview', 'table.js'));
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
  return markup`<li><span>${linkTo(term, report)}${name && name !== id && markup`<small>${id}</small>`}</span><b class="number">${shownPercent(term.total)}${!term.isFinal && markup`<small>so far</small>`}</b>${trend(term)}
<span>${reasons.join(' ')}${habits.map(({ words, grades }) => markup`<small>In ${plural(grades.length, 'assignment')}: ${words}</small>`)}</span>`;
}

function assignmentCard(assignment: CourseAssignment, report: Report): Markup {
  const { title, policy } = assignment;
  const grades = report.terms.map((term) => gradeFor(term, assignment));
  const percents = grades.flatMap(({ standing }) => percentOf(standing) ?? []);
  const late = grades.filter(({ standing, state }) => standing?.isLate && state !== 'excused').length;
  const counts = [...groupBy(grades, ({ state }) => state)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([state, { length }]) => `${length} ${state}`);
  return markup`<section class="card"><h3><a href="${pageIn(assignment, report, 'index.html')}">${title}</a></h3>
<p class="soft">Median ${medianOf(percents)}${policy?.due && `, due ${policy.due.slice(0, 10)}`}</p>${chartOf(percents)}
<p class="soft">${[...counts, ...(late > 0 ? [`${late} late`] : [])].map((count) => count.replaceAll(' ', '\u00a0')).join(', ')}</p></section>`;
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
