import type { Assignment } from '../../core/model/assignment.js';
import type { Result } from '../../core/model/result.js';
import { renderHtml } from '../../core/report/html.js';
import { renderResult } from '../../core/report/index.js';
import { markup, page } from '../../core/report/markup.js';
import { redact, withoutTraces } from '../../core/report/redact.js';
import { inert } from '../../core/support/text.js';
import type { Standing } from '../decisions/standing.js';
import type { NoResult, StoredResult } from '../folder/facts.js';
import { inWords } from '../folder/worded.js';

/** What students have is the bundle of `export student`. */
const command = 'node check.mjs';

/** The result with the final score, and the decisions that led to it. */
function finalResult({ result, score, told }: Standing): Result | undefined {
  if (!result || result.score === null || score === null) return undefined;
  return { ...inWords(result), score, decisions: told };
}

/** What a student is handed back. It shows no hidden case. */
export function feedbackOf(standing: Standing, { title }: Assignment, format: 'html' | 'text'): string {
  const { member, result, status, score, maxScore, told } = standing;
  const name = member.student.name || member.student.id;
  const final = finalResult(standing);
  if (final && format === 'html') return renderHtml(redact(final), { command }, name);
  if (final) return renderResult(final, 'text', { command, verbose: true });
  const heading = score !== null ? `${score} of ${maxScore}` : status === 'excused' ? 'Excused' : 'Not graded';
  const ourFault = 'stepgrade itself went wrong, so this is not a grade.';
  const reason = result?.score === null ? result.reason : standing.fault && ourFault;
  const lines = [...(reason ? [reason] : []), ...told];
  if (format === 'text') return `${inert([`${title}: ${name}`, heading, ...lines].join('\n\n'))}\n`;
  const body = markup`<h1>${title} <small>${name}</small></h1><h2>${heading}</h2>${lines.map((line) => markup`<p class="card">${line}</p>`)}`;
  return page(`${title}: ${name}`, body, '');
}

/** students/ID/result.json: the whole result, hidden cases too. */
export function resultJson(standing: Standing): string {
  const { member, attempt, status, score, isLate, latePenalty, told, flags } = standing;
  const stored = standing.result as StoredResult | NoResult;
  const result = stored.score === null ? stored : withoutTraces(inWords(stored));
  const { fingerprint, run, moved } = attempt ?? {};
  const { time } = standing.lateness;
  const number = attempt && member.attempts.indexOf(attempt) + 1;
  const grading = { fingerprint, run, moved, status, attempt: number, time, computedScore: attempt?.result.score };
  const student = {
    ...member.student,
    enrolled: undefined,
    siteName: undefined,
    ownIds: undefined,
    ...(isLate && { late: true }),
  };
  const scored = standing.fault && score === null ? result : { ...result, score };
  return `${JSON.stringify({ ...scored, decisions: told, student, grading: { ...grading, latePenalty, flags } }, null, 2)}\n`;
}
