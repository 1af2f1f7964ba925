import type { Example } from '../generate/generate.js';
import type { RunCase, Step } from '../model/assignment.js';
import { type Finding, gravest, isSlip, type JudgedRun } from '../model/finding.js';
import type { Setting } from '../play/play.js';
import { someInTurn } from '../support/lists.js';

/** A case that was played and judged. */
export interface Verdict {
  /** They stop at the first that has more than slips. */
  runs: JudgedRun[];
  way: Way;
  /** The generated example that the last run failed. */
  example?: Example | undefined;
  /** The functions that the reference stood in for. */
  waitsOn?: string[];
}

/** How a case is run. With nothing but its round, it is run as written. */
export interface Way extends Pick<Setting, 'closingLine' | 'mapping' | 'standIns' | 'leftOut'> {
  round: Round;
}

/** The cases that are graded together. */
export interface Round {
  due: RunCase[];
  /** All whose verdicts may be consulted, chosen or not. No hidden one is among them while shown ones are due. */
  cases: RunCase[];
  /** Every run counts as hidden. */
  hidden: boolean;
}

/** Gives the verdict on a case that is run in this way. */
export type Try = (item: RunCase, way: Way) => Promise<Verdict>;

/** For a case that is judged with no regard to any other. */
export const byItself: Way = { round: { due: [], cases: [], hidden: false } };
export const isAsWritten = ({ closingLine, mapping, standIns, leftOut }: Way): boolean =>
  closingLine === undefined && !(mapping || standIns || leftOut);

export const findingsOf = ({ runs }: Verdict): Finding[] => runs.flatMap(({ findings }) => findings);
export const lastRun = ({ runs }: Verdict): JudgedRun => runs.at(-1) as JudgedRun;
export const withLastRun = (verdict: Verdict, change: Partial<JudgedRun>): Verdict => ({
  ...verdict,
  runs: verdict.runs.with(-1, { ...lastRun(verdict), ...change }),
});
export const isClean = (verdict: Verdict): boolean => findingsOf(verdict).length === 0;
/** Whether nothing but wording is wrong. */
export const isSound = (verdict: Verdict): boolean => findingsOf(verdict).every(isSlip);
export const earns = (verdict: Verdict, { slipCost }: Step): boolean =>
  slipCost === undefined ? isClean(verdict) : isSound(verdict);

/** What went wrong before the first draw is not chance's doing. */
export function failsAfterDraw(verdict: Verdict): boolean {
  const { recording, findings } = lastRun(verdict);
  const finding = gravest(findings);
  return finding?.aspect === 'logic' && (!('turn' in finding) || finding.turn >= (recording.draws[0]?.turn ?? 0));
}

/** Whether any case meets the test. They are taken one at a time, so none is run after the first that does. */
export const someCase = (
  round: Round,
  tryCase: Try,
  test: (verdict: Verdict, item: RunCase) => boolean | Promise<boolean>,
): Promise<boolean> => someInTurn(round.cases, async (item) => test(await tryCase(item, { round }), item));
