/**
 * Stepgrade 1.0.0 and 1.1.0 stored each result in words, with no data. Such a result stays as it is until its work is
 * graded again, and its own stored words are what its mistakes are known by.
 */
import { explain, explainCase, explainFinding } from '../../core/feedback/explain.js';
import { type Sighting, sightingsIn } from '../../core/grade/mistakes.js';
import { givenIn, signOf } from '../../core/grade/signs.js';
import type { Graded, GradedCase, GradedFinding, GradedStep } from '../../core/model/graded.js';
import type { CaseResult, FindingResult, Result, StepResult } from '../../core/model/result.js';
import { remembered } from '../../core/support/remembered.js';
import type { FormerWords, NoResult, StoredResult } from './facts.js';

export type StoredCase = GradedCase | CaseResult;
export type Seen = Sighting<GradedStep | StepResult, StoredCase, GradedFinding | FindingResult>;

const isGraded = (result: StoredResult): result is Graded => result.steps.every((step) => 'language' in step);

export const isWorded = (result: StoredResult | NoResult): boolean => result.score !== null && !isGraded(result);

/** The result as every sheet, page and JSON file has it. */
export const inWords = remembered((result: StoredResult): Result => (isGraded(result) ? explain(result) : result));

export const caseInWords = (item: StoredCase, step: Seen['step']): CaseResult =>
  'language' in step ? explainCase(item as GradedCase, step) : (item as CaseResult);

export const findingInWords = remembered(
  ({ finding, item, step }: Seen): FindingResult =>
    'language' in step
      ? explainFinding(finding as GradedFinding, item as GradedCase, step)
      : (finding as FindingResult),
);

/** A result of 1.0.0 has only the first thing that was wrong. */
const findingsIn = ({ status, findings, cause, message = '', location }: CaseResult): FindingResult[] =>
  status !== 'failed' ? [] : (findings ?? (cause ? [{ aspect: 'logic', cause, message, location }] : []));

const signOfWords = ({ slip, aspect, cause, message }: FindingResult): string =>
  slip ? signOf('slip', slip.key) : signOf(cause, aspect === 'fault' ? '' : message);

export const sightingsOf = remembered((result: StoredResult | NoResult): Seen[] => {
  if (result.score === null) return [];
  if (isGraded(result)) return sightingsIn(result);
  return result.steps.flatMap((step) =>
    step.cases.flatMap((item) =>
      findingsIn(item).map((finding) => ({
        ...{ step, item, finding },
        signs: [signOfWords(finding)],
        links: finding.slip ? [] : [finding.cause],
      })),
    ),
  );
});

/** Names all of a finding, with the input that showed it. Findings that have the same one read alike. */
export const wholeSignOf = remembered(({ signs, item, finding }: Seen): string => {
  const run = 'runs' in item && 'run' in finding && !finding.slip ? item.runs?.[finding.run ?? -1] : undefined;
  // Its signs leave out the slips in its text, but its words do not.
  const own = run && 'reworded' in finding && 'actual' in finding ? [finding.actual] : [];
  return signOf(signs, run && givenIn(run, finding as GradedFinding), ...own);
});

/** The case with only some of its findings. It keeps at least one. */
export function withFindings(item: StoredCase, findings: Seen['finding'][]): StoredCase {
  if (!('cause' in item) || findings[0] === item.findings?.[0]) return { ...item, findings } as StoredCase;
  // The stored evidence was of a finding that is gone.
  const { message, cause, location, slip } = findings[0] as FindingResult;
  const shown = slip && ({ subject: 'output', expected: slip.expected, actual: slip.actual } as const);
  const evidence = { action: item.evidence?.action, given: item.evidence?.given, ...shown };
  return { ...item, message, cause, location, findings: findings as FindingResult[], evidence };
}

/**
 * The words that each finding of `now` had in the old result of the same work, so that old waivers find it. It is
 * the one at the same place in the same case, unless that case has come to expect something else.
 */
export function formerWordsOf(old: StoredResult | NoResult, now: StoredResult | NoResult): FormerWords[] {
  const placeOf = ({ step, item, finding }: Seen): string =>
    JSON.stringify([step.id, item.name, finding.aspect, finding.slip?.key ?? ('turn' in finding && finding.turn)]);
  const expectedBy = ({ item, step }: Seen): string | undefined => caseInWords(item, step).evidence?.expected;
  const unpaired = [...sightingsOf(now)];
  return sightingsOf(old).flatMap((was) => {
    const index = unpaired.findIndex((other) => placeOf(other) === placeOf(was));
    const [twin] = index < 0 ? [] : unpaired.splice(index, 1);
    if (!twin || expectedBy(was) !== expectedBy(twin)) return [];
    const { cause, message } = findingInWords(was);
    return { cause, message, sign: was.signs.join(), now: wholeSignOf(twin) };
  });
}
