/** A student's own page for the term. It is made from their grades alone, so it can hold nothing of anyone else's. */
import { type Markup, markup, page } from '../../core/report/markup.js';
import { plural } from '../../core/support/text.js';
import { asset } from '../../host/system/package.js';
import { shownTime } from '../decisions/describe.js';
import type { Habit } from './habits.js';
import type { Plan } from './plan.js';
import { type Grade, rounded, type State, type StudentTerm } from './totals.js';
import { shownPercent, titlesOf, whyNotFinal } from './words.js';

const states: Record<State, string | undefined> = {
  graded: undefined,
  missing: 'Nothing was handed in, which counts as 0.',
  excused: 'Excused, so it is left out of your total.',
  'not due': 'Not yet due, so it is left out of your total for now.',
  unmarked: 'Handed in, and not yet marked. It is left out of your total until then.',
  ungradable: 'What you handed in could not be graded, so it is left out for now. Ask your instructor.',
  error: 'Handed in, but grading went wrong through no fault of yours. It is left out for now.',
  unmatched: 'Your instructor has yet to match work to you. It is left out for now.',
};

function gradeRow({ assignment, standing, state, percent, isDropped }: Grade): Markup {
  const due = standing?.lateness.due ?? assignment.policy?.due;
  const told = state === 'unmatched' ? [] : (standing?.told ?? []);
  const notes = [states[state], isDropped && 'Dropped, as one of your lowest.', ...told].filter(Boolean);
  return markup`<tr${isDropped && markup` class="dropped"`}><th scope="row">${assignment.title}${due && markup`<small>Due ${shownTime(due)}</small>`}
<td class="number">${typeof standing?.score === 'number' ? `${standing.score} of ${standing.maxScore}` : '–'}<td class="number"><b>${shownPercent(percent)}</b>
<td>${notes.map((note) => markup`<p>${note}</p>`)}`;
}

function groupMarkup({ group, grades, percent }: StudentTerm['groups'][number], { groups }: Plan): Markup {
  const share = (100 * group.weight) / groups.reduce((total, { weight }) => total + weight, 0);
  const drops = group.dropLowest > 0 && `, without the lowest${group.dropLowest > 1 ? ` ${group.dropLowest}` : ''}`;
  return markup`<section><div class="heading"><h2>${group.name} <small>${rounded(share)}% of the total${drops}</small></h2><b>${shownPercent(percent)}</b></div>
<div class="card">${
    grades.length === 0
      ? markup`<p>No grades yet.</p>`
      : markup`<table class="grades"><thead><tr><th>Assignment<th class="number">Points<th class="number">Score<th>Notes<tbody>${grades.map(gradeRow)}</table>`
  }</div></section>`;
}

export function statementPage(term: StudentTerm, habits: Habit[], plan: Plan, asOf: string): string {
  const { student, total, isFinal, lateDaysUsed, grades } = term;
  const name = student.name || student.id;
  const spent = grades.flatMap(({ assignment, standing }) =>
    standing?.freeDays ? markup`<li>${plural(standing.freeDays, 'day')} for ${assignment.title}` : [],
  );
  const body = markup`<header><div><h1>${plan.title}</h1><p class="whose"><b>${name}</b>${name !== student.id && ` (${student.id})`}, as of ${asOf}</p></div>
<p class="score">${shownPercent(total)} <small>${isFinal ? 'total' : 'so far'}</small></p></header>
${!isFinal && markup`<div class="card notice"><b>This total is not final</b><ul>${whyNotFinal(term).map((why) => markup`<li>${why}`)}</ul></div>`}
${term.groups.map((group) => groupMarkup(group, plan))}
<p class="soft">The assignments of a group count alike, whatever their points. A group with no score is left out, and the others share its weight.</p>
${plan.lateDays > 0 && markup`<h2>Free late days</h2><div class="card"><b>${plan.lateDays - lateDaysUsed} of ${plan.lateDays} left</b>${spent.length > 0 && markup`<ul>${spent}</ul>`}</div>`}
${habits.length > 0 && markup`<h2>Mistakes that came back</h2><div class="card"><ul class="plain">${habits.map((habit) => markup`<li>${habit.words}<small>In ${titlesOf(habit.grades)}</small>`)}</ul></div>`}`;
  return page(`${plan.title}: ${name}`, body, asset('course/term', 'term.css'));
}
