import { inOrderOf, sum } from '../../core/grade/score.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { Result } from '../../core/model/result.js';
import { renderHtml } from '../../core/report/html.js';
import { renderResult } from '../../core/report/index.js';
import { markup, page } from '../../core/report/markup.js';
import { redact, withoutTraces } from '../../core/report/redact.js';
import { inert } from '../../core/support/text.js';
import { computedScoreOf, type Standing } from '../decisions/standing.js';
import type { NoResult, StoredResult } from '../folder/facts.js';
import { inWords } from '../folder/worded.js';
import marksStyle from '../marking/assets/feedback.css?raw';
import type { CodeReader } from '../marking/code.js';
import { marksMarkup, marksText, stepResultOf } from '../marking/feedback.js';
import type { MarkedStep } from '../marking/shapes.js';

/** What students have is the bundle of `export student`. */
const command = 'node check.mjs';

export interface FeedbackOptions {
  showHidden?: boolean;
  /** Gives the code around each comment. */
  codeOf?: CodeReader;
}

/** The result in words, with the steps that are marked by hand. */
function withMarks(result: StoredResult, marks: MarkedStep[], outline: Assignment): Result {
  const worded = inWords(result);
  if (marks.length === 0) return worded;
  const steps = inOrderOf(outline, [...worded.steps, ...marks.map(stepResultOf)]);
  return {
    ...worded,
    steps,
    score: sum(steps.map(({ score }) => score)),
    maxScore: sum(steps.map(({ maxScore }) => maxScore)),
  };
}

/** The result with the final score, and the decisions that led to it. */
function finalResult(
  { result, marks, status, score, maxScore, told }: Standing,
  outline: Assignment,
): Result | undefined {
  if (!result || result.score === null) return undefined;
  if (status === 'unmarked')
    return {
      ...withMarks(result, marks, outline),
      decisions: ['Your work is not fully marked yet, so this is not your score.', ...told],
    };
  // Where the whole score was set, a step with no mark waits for none.
  const marked = marks.filter((step) => step.score !== null);
  return score === null ? undefined : { ...withMarks(result, marked, outline), score, maxScore, decisions: told };
}

/** What a student is handed back. */
export function feedbackOf(
  standing: Standing,
  outline: Assignment,
  format: 'html' | 'text',
  { showHidden, codeOf }: FeedbackOptions = {},
): string {
  const { member, attempt, result, marks, status, score, maxScore, told } = standing;
  const { title } = outline;
  const name = member.student.name || member.student.id;
  const final = finalResult(standing, outline);
  const options = { command, showHidden, lacksHidden: true };
  if (final && format === 'text')
    return renderResult(final, 'text', { ...options, verbose: true }) + marksText(final.steps);
  if (final) {
    const files = marks.length > 0 ? codeOf?.(member.folder, attempt?.work)?.files : [];
    const said = marks.length > 0 ? { body: marksMarkup(final.steps, files ?? []), style: marksStyle } : undefined;
    return renderHtml(showHidden ? final : redact(final), options, name, said);
  }
  const heading = score !== null ? `${score} of ${maxScore}` : status === 'excused' ? 'Excused' : 'Not graded';
  const ourFault = 'stepgrade itself went wrong, so this is not a grade.';
  const reason = result?.score === null ? result.reason : standing.fault && ourFault;
  const lines = [...(reason ? [reason] : []), ...told];
  if (format === 'text') return `${inert([`${title}: ${name}`, heading, ...lines].join('\n\n'))}\n`;
  const body = markup`<h1>${title} <small>${name}</small></h1><h2>${heading}</h2>${lines.map((line) => markup`<p class="card">${line}</p>`)}`;
  return page(`${title}: ${name}`, body, '');
}

/** students/ID/result.json: the whole result, hidden cases too. */
export function resultJson(standing: Standing, outline: Assignment): string {
  const { member, attempt, status, score, isLate, latePenalty, told, flags } = standing;
  const stored = standing.result as StoredResult | NoResult;
  const result = stored.score === null ? stored : withoutTraces(withMarks(stored, standing.marks, outline));
  const { fingerprint, run, moved } = attempt ?? {};
  const { time } = standing.lateness;
  const number = attempt && member.attempts.indexOf(attempt) + 1;
  const grading = { fingerprint, run, moved, status, attempt: number, time, computedScore: computedScoreOf(standing) };
  const student = {
    ...member.student,
    enrolled: undefined,
    siteName: undefined,
    ownIds: undefined,
    ...(isLate && { late: true }),
  };
  const scored =
    standing.fault && score === null
      ? result
      : { ...result, score, ...(standing.marks.length > 0 && { maxScore: standing.maxScore }) };
  return `${JSON.stringify({ ...scored, decisions: told, student, grading: { ...grading, latePenalty, flags } }, null, 2)}\n`;
}
