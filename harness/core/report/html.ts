import type { Result, StepResult } from '../model/result.js';
import { listOf } from '../support/text.js';
import viewerScript from './assets/trace-viewer.js?raw';
import { caseMarkup, remarkMarkup } from './case-html.js';
import { type Markup, markup, page } from './markup.js';
import { canRerun, failedIn, pointsOf, type RenderOptions, remarkOn, rerunCommand, unmarkedNote } from './options.js';
import { isLost, type Problem, problemsOf } from './problems.js';
import { hasError } from './redact.js';

const symbols = { passed: '✓', carried: '✓', failed: '✗', error: '✗', skipped: '–' };

/** `marks` is what markers said, and `style` how it looks. */
export function renderHtml(
  result: Result,
  options: RenderOptions,
  student?: string,
  marks?: { body: Markup; style: string },
): string {
  const rerun = (problem: Problem, isFirst: boolean): Markup | false =>
    isFirst &&
    canRerun(problem, options) &&
    markup`<p>To run just this case: <code>${rerunCommand(result, problem, options)}</code></p>`;
  const body = markup`<header><h1>${result.title}${student && markup` <small>${student}</small>`}</h1>
${scoreMarkup(result)}</header>
${findingsMarkup(result, rerun, marks?.body)}`;
  const hasTrace = result.steps.some(({ cases }) => cases.some(({ trace }) => trace));
  return page(
    `${result.title}${student ? `: ${student}` : ''}`,
    body,
    marks?.style ?? '',
    hasTrace ? viewerScript : '',
  );
}

export const scoreMarkup = (result: Result): Markup =>
  markup`<p class="score">${hasError(result) ? 'No grade: stepgrade itself went wrong' : markup`${result.score} <small>of ${result.maxScore}</small>`}</p>`;

/** All of a report but its title and score. `below` ends the card of each problem that costs points. */
export function findingsMarkup(
  result: Result,
  below: (problem: Problem, isFirst: boolean) => Markup | false,
  marks?: Markup,
): Markup {
  const { costly, advice } = problemsOf(result);
  const [first, ...others] = costly;
  const problem = ({ step, item, count, steps }: Problem, more?: Markup | false): Markup =>
    markup`<section class="card"><h3>Step ${step.id}: ${item.name} ${count > 1 && markup`<small>1 of ${count} cases with this cause${steps.length > 1 && `, in ${listOf(steps)}`}</small>`}</h3>${caseMarkup(item)}${more}</section>`;
  return markup`${unmarkedNote(result) && markup`<p>${unmarkedNote(result)}</p>`}${Boolean(result.decisions?.length) && markup`<h2>From your instructor</h2><ul class="card">${result.decisions?.map((message) => remarkMarkup({ message }))}</ul>`}
${first && markup`<h2>Fix this first</h2>${problem(first, below(first, true))}`}
<h2>Steps</h2><div class="card steps">${result.steps.map(stepMarkup)}</div>${marks}
${others.length > 0 && markup`<h2>Also failing</h2>${others.map((other) => problem(other, below(other, false)))}`}
${advice.length + result.notes.length > 0 && markup`<h2>Advice, which costs no points</h2><ul>${result.notes.map(remarkMarkup)}</ul>${advice.map((other) => problem(other))}`}
${result.repairs.length > 0 && markup`<h2>How your files were read</h2><ul>${result.repairs.map((message) => remarkMarkup({ message }))}</ul>`}`;
}

export function stepMarkup(step: StepResult): Markup {
  const lost = step.cases.filter(isLost).length;
  const note = [lost > 0 && failedIn(step), remarkOn(step)].filter(Boolean).join(', ');
  const line = markup`<span><b>${step.id}</b> ${step.title} <small>${note}</small></span><span>${pointsOf(step)}</span>`;
  if (step.byHand) return markup`<div class="by-hand"><b>–</b>${line}</div>`;
  return markup`<details><summary><b class="${lost ? 'bad' : 'good'}">${lost ? (step.score < step.maxScore ? '✗' : '!') : '✓'}</b>${line}</summary>
<ul>${step.cases.map(({ name, status, message }) => markup`<li>${symbols[status]} ${name} ${status !== 'passed' && markup`<small>${status}${message && `: ${message}`}</small>`}</li>`)}</ul></details>`;
}
