/** What the page shows of a check, while it runs and when it is over. */
import type { Hang } from '../../core/grade/program-grading.js';
import type { Location } from '../../core/model/location.js';
import type { CaseResult, Result, StepResult } from '../../core/model/result.js';
import '../../core/report/assets/trace-viewer.js';
import { findingsMarkup } from '../../core/report/html.js';
import { type Markup, markup } from '../../core/report/markup.js';
import { placeOf } from '../../core/report/options.js';
import { type Problem, problemsOf } from '../../core/report/problems.js';
import { listOf, plural } from '../../core/support/text.js';
import { type Course, playableScript, runCaseOf } from '../course.js';
import type { Mark } from './editor/marks.js';

/** What a program that needs more than a page has runs into. */
const lacking =
  /Cannot find module '[^./]|No module named|ModuleNotFoundError|emscripten|console\.\w+ is not a function/;

const hangWords = 'The program was still running when its time was up. Look for a loop that never ends.';

/** With these findings, the case never ran any line of its own. */
const unrun = ['empty', 'starter', 'unwritten', 'absent', 'syntax', 'build', 'missing', 'parameters'];
const hasRun = ({ status, findings }: CaseResult): boolean =>
  status === 'failed' && !unrun.includes(findings?.[0]?.kind ?? '');

/** The command takes the bare starter for a file that was not saved. Here it is where everyone begins. */
export function rewordForEditor({ steps }: Result): void {
  for (const item of steps.flatMap(({ cases }) => cases))
    if (['starter', 'empty'].includes(item.findings?.[0]?.kind ?? ''))
      item.message = 'There is no code of yours yet. Write the first step, and check again.';
}

export const missingWords = (missing: string[]): string =>
  `${listOf(missing)} ${missing.length > 1 ? 'are' : 'is'} missing, and the assignment needs ${missing.length > 1 ? 'them' : 'it'}.`;

export const lineButton = (at: Location | undefined): Markup | undefined =>
  at && markup`<button type="button" data-file="${at.file}" data-line="${at.line}">Go to ${placeOf(at)}</button>`;

export const hangMark = ({ step, name, at }: Hang): Mark[] =>
  at ? [{ at, title: `Step ${step}: ${name}`, message: hangWords, rank: 'first' }] : [];

export const hangMarkup = ({ step, name, at }: Hang): Markup =>
  markup`<section class="card"><h3>Step ${step}: ${name}</h3><p class="message">${hangWords}</p>
<p class="while-checking">Each case that hangs takes some seconds more. You can stop the check, and mend this first.</p><p class="row">${lineButton(at)}</p></section>`;

export const waitingMarkup = ({ assignment }: Course): Markup =>
  markup`<div id="hang"></div><h2>Steps so far</h2><div class="card steps">${assignment.steps
    .filter(({ cases }) => cases.length > 0)
    .map(
      ({ id, title }) =>
        markup`<div data-waiting="${id}"><p class="waiting"><b>·</b><span><b>${id}</b> ${title}</span></p></div>`,
    )}</div>`;

export function marksOf(result: Result): Mark[] {
  const { costly, advice } = problemsOf(result);
  const ofProblem = (problem: Problem, rank: Mark['rank']): Mark[] => {
    const { step, item } = problem;
    const title = `Step ${step.id}: ${item.name}`;
    if (item.location && item.message && (rank === 'first' || !item.evidence?.places))
      return [{ at: item.location, title, message: item.message, rank }];
    // A rule lists its breaches. A crash lists the calls that led to it, which are no faults.
    const places = item.evidence?.action || item.evidence?.dialogue ? [item] : (item.evidence?.places ?? []);
    return places.flatMap(({ location: at, message }) => (at && message ? { at, title, message, rank } : []));
  };
  return [
    ...costly.flatMap((problem, index) => ofProblem(problem, index === 0 ? 'first' : 'costly')),
    ...advice.flatMap((problem) => ofProblem(problem, 'advice')),
    ...result.notes.flatMap(({ location: at, message }): Mark[] =>
      at ? [{ at, title: 'Advice', message, rank: 'advice' }] : [],
    ),
  ];
}

/** Opening it runs the case again, since a check traces only a few. */
function traceOffer({ assignment }: Course, step: StepResult, item: CaseResult): Markup | undefined {
  const script = runCaseOf(assignment, { step: step.id, name: item.name })?.scripts[0];
  if (!hasRun(item) || !script || script.test?.onlySays !== undefined) return undefined;
  return markup`<details class="trace" data-step="${step.id}" data-case="${item.name}"><summary>Step through this run</summary><p role="status"></p></details>`;
}

export function reportMarkup(result: Result, missing: string[], course: Course): Markup {
  const { assignment, pointsLeftOut, reference } = course;
  const { costly } = problemsOf(result);
  const remarks = [
    pointsLeftOut > 0 && `Cases that are not on this page are worth ${plural(pointsLeftOut, 'more point')}.`,
    ...(course.testsLeftOut ?? []),
    missing.length === 0 &&
      costly.some(({ item }) => lacking.test(item.message ?? '')) &&
      'This page lacks some modules and functions that the real grader has. If yours runs on your computer, it may pass there.',
    costly.length > 0 &&
      !reference &&
      'On this page, one mistake can fail several steps. So your final score can be higher.',
  ].filter(Boolean);
  const below = ({ step, item }: Problem): Markup =>
    markup`${!item.trace && traceOffer(course, step, item)}<p class="row">${lineButton(item.location)}${
      hasRun(item) &&
      playableScript(assignment, { step: step.id, name: item.name }) &&
      markup`<button type="button" data-step="${step.id}" data-case="${item.name}">Play this case by hand</button>`
    }</p>`;
  return markup`${missing.length > 0 && markup`<p class="banner bad">${missingWords(missing)}</p>`}${
    costly.length === 0 &&
    markup`<p class="banner good">Every case on this page passes. It hands nothing in, so download your work and give it to your course.</p>`
  }${remarks.length > 0 && markup`<p class="remarks">${remarks.join(' ')}</p>`}${findingsMarkup(result, below)}`;
}

/** Lets each failing case in a step's row be stepped through. */
export function offerTraces(row: Element | undefined, step: StepResult, course: Course): void {
  const items = row?.querySelectorAll('li');
  for (const [index, item] of step.cases.entries())
    items?.[index]?.insertAdjacentHTML('beforeend', traceOffer(course, step, item)?.text ?? '');
}
