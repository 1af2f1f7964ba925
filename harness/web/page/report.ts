import { textOf } from '../../core/model/file.js';
import type { Location } from '../../core/model/location.js';
import type { Result, StepResult } from '../../core/model/result.js';
import type { Submission } from '../../core/model/submission.js';
import '../../core/report/assets/trace-viewer.js';
import { codeMarkup } from '../../core/report/code-view.js';
import { findingsMarkup, scoreMarkup, stepMarkup } from '../../core/report/html.js';
import { type Markup, markup } from '../../core/report/markup.js';
import { type Problem, problemsOf } from '../../core/report/problems.js';
import { plural } from '../../core/support/text.js';
import type { Course } from '../course.js';
import { playableScript } from './play.js';

const linesAround = 5;
/** What a program that needs more than a page has runs into. */
const lacking =
  /Cannot find module '[^./]|No module named|ModuleNotFoundError|emscripten|console\.\w+ is not a function/;

export const progressMarkup = (steps: StepResult[]): Markup =>
  markup`${steps.length > 0 && markup`<h2>Steps so far</h2><div class="card steps">${steps.map(stepMarkup)}</div>`}`;

export function reportMarkup(result: Result, submission: Submission, course: Course): Markup {
  const { assignment, pointsLeftOut } = course;
  const { costly } = problemsOf(result);
  const remarks = [
    costly.length === 0 && 'Every case on this page passes.',
    pointsLeftOut > 0 && `Cases that are not on this page are worth ${plural(pointsLeftOut, 'more point')}.`,
    ...(course.testsLeftOut ?? []),
    costly.some(({ item }) => lacking.test(item.message ?? '')) &&
      'This page lacks some modules and functions that the real grader has. If yours runs on your computer, it may pass there.',
    ...result.repairs,
    'This page hands nothing in.',
  ];
  const below = ({ step, item }: Problem): Markup =>
    markup`${item.location && linesMarkup(item.location, submission)}${
      playableScript(assignment, step.id, item.name) &&
      markup`<p><button type="button" data-step="${step.id}" data-case="${item.name}">Play this case by hand</button></p>`
    }`;
  return markup`${scoreMarkup(result)}<p class="remarks">${remarks.filter(Boolean).join(' ')}</p>${findingsMarkup(result, below)}`;
}

function linesMarkup({ file, line: wanted }: Location, submission: Submission): Markup | undefined {
  const files = [submission, ...(submission.others ?? [])].flatMap((part) => part.files);
  const source = files.find(({ path }) => path === file);
  if (!source) return undefined;
  const text = textOf(source.data).replaceAll('\r\n', '\n').trimEnd();
  const line = Math.min(wanted, text.split('\n').length);
  const label = `Your code in ${file}, with line ${line} marked`;
  const range: [number, number] = [Math.max(1, line - linesAround), line + linesAround];
  return markup`<figure><figcaption>${label}</figcaption>${codeMarkup(file, text, { label, marked: line, range })}</figure>`;
}
