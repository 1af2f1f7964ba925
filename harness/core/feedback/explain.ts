/** A grade into words. Everything that a student is told of a run is made here, from a `Graded` alone. */

import { languageOf } from '../../languages/index.js';
import { traitsOf } from '../model/finding.js';
import type { Graded, GradedCase, GradedFinding, GradedNote, GradedStep } from '../model/graded.js';
import type { CaseResult, FindingResult, Remark, Result, StepResult } from '../model/result.js';
import { ownValue } from '../support/lists.js';
import { clip, oneLine } from '../support/text.js';
import { evidenceOf } from './evidence.js';
import { failedRunOf, wordFinding } from './findings.js';
import { describeMemoryError } from './memory.js';
import { describeRepair } from './repairs.js';

/** Of a step, all that its cases need in order to be worded. */
type Program = Pick<GradedStep, 'language' | 'command'>;

export function explain(graded: Graded): Result {
  return {
    ...graded,
    repairs: [...new Set(graded.repairs.map(describeRepair))],
    notes: graded.notes.flatMap(explainNote),
    steps: graded.steps.map(explainStep),
  };
}

export function explainStep({ language, command, ...step }: GradedStep): StepResult {
  const cases = step.cases.map((item) => explainCase(item, { language, command }));
  // A hint is on what is special in its case, so it does not fit a mistake that a case with no hint shows too.
  const mistakeOf = ({ findings, location }: CaseResult): string =>
    `${findings?.[0]?.topic} ${location?.file}:${location?.line}`;
  const general = new Set(cases.filter((item, index) => !item.hidden && !step.cases[index]?.hint).map(mistakeOf));
  const isGeneral = (item: CaseResult, index: number): boolean =>
    Boolean(item.hint && step.cases[index]?.runs) && general.has(mistakeOf(item));
  return { ...step, cases: cases.map((item, index) => (isGeneral(item, index) ? { ...item, hint: undefined } : item)) };
}

export function explainCase(item: GradedCase, program: Program): CaseResult {
  const { findings = [], runs: _, hint, skipped: _skipped, error: _error, ...facts } = item;
  const [first] = findings;
  if (!first) return { ...facts, ...withoutFindings(item) };
  // A slip in a wrong text is told with that text, until a waiver leaves only the slip.
  const told = findings.filter(
    ({ slip, reworded }) => !(slip && reworded && findings.some((other) => !other.slip && other.reworded === reworded)),
  );
  const worded = told.map((finding) => explainFinding(finding, item, program));
  const { message, cause, location } = worded[0] as FindingResult;
  return {
    ...facts,
    message,
    cause,
    location,
    evidence: evidenceOf(failedRunOf(first, item), languageOf(program.language), program.command),
    hint: traitsOf(first).fitsHint && !first.slip ? hint : undefined,
    findings: worded,
  };
}

export const explainFinding = (finding: GradedFinding, item: GradedCase, { language }: Program): FindingResult =>
  wordFinding(failedRunOf(finding, item), languageOf(language));

function withoutFindings({ status, waitsOn, skipped, error }: GradedCase): Pick<CaseResult, 'message' | 'cause'> {
  if (status === 'error')
    return { cause: 'a fault in stepgrade', message: `stepgrade itself went wrong, so this is not a grade: ${error}` };
  if (skipped === 'rule') return { message: 'This rule is not for this language.' };
  if (skipped) return { message: 'This case needs more of a program than its language lets stepgrade reach.' };
  if (status !== 'carried') return {};
  if (!waitsOn) return { message: 'Passes once what fails an earlier hidden case works.' };
  return { message: `Passes once ${waitsOn.join(' and ')} ${waitsOn.length > 1 ? 'work' : 'works'}.` };
}

/** Nothing for a code that the language does not have, since a program can send any. */
function explainNote({ language, code, detail = '', at, memory }: GradedNote): Remark[] {
  if (memory) return [{ message: describeMemoryError(memory).message, location: at }];
  const message = ownValue(languageOf(language).notes ?? {}, code)?.(oneLine(clip(detail, 100)));
  return message === undefined ? [] : [{ message, location: at }];
}
