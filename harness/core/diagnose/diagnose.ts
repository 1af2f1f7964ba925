/** Finds out more about a case that has failed. It may run the program again, and nothing that it finds is scored. */
import type { SharedReference } from '../generate/examples.js';
import { shrink } from '../generate/shrink.js';
import { isSound, lastRun, type Round, type Try, type Verdict } from '../grade/verdict.js';
import { calleesOf, type RunCase } from '../model/assignment.js';
import type { JudgedRun } from '../model/finding.js';
import type { Trace } from '../model/trace.js';
import type { Why } from '../model/why.js';
import { UsageError } from '../support/errors.js';
import { groupBy } from '../support/lists.js';

export interface Diagnosis {
  /** Of a shown case: the line and the cause. */
  why?: Why | undefined;
  /** Of a generated case: the simplest example that fails. */
  simplest?: JudgedRun | undefined;
  /** Functions that are known to work, so that a mistake lies with whoever called them. */
  rightFunctions?: string[];
  /** Of the run that is shown, for the few cases that were given a `Tracer`. */
  trace?: Trace | undefined;
}

export type Tracer = (run: JudgedRun) => Promise<Trace | undefined>;

/** `own` runs the program, which is still open. */
export async function diagnose(
  item: RunCase,
  verdict: Verdict,
  own: Try,
  reference: SharedReference,
  tracer?: Tracer,
): Promise<Diagnosis> {
  try {
    if (isSound(verdict)) return tracer ? { trace: await tracer(lastRun(verdict)) } : {};
    const simplest = await simplestFailure(item, verdict, own, reference);
    const right = await rightFunctions(verdict.way.round, own);
    return { simplest, rightFunctions: right, trace: await tracer?.(simplest ?? lastRun(verdict)) };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    // The verdict stands, and is shown as it is.
    return {};
  }
}

async function simplestFailure(
  item: RunCase,
  verdict: Verdict,
  own: Try,
  reference: SharedReference,
): Promise<JudgedRun | undefined> {
  const { generate, ...written } = item;
  if (!generate || !verdict.example) return undefined;
  const { maker } = await reference.examplesOf(item, generate);
  return shrink(maker, verdict.example, lastRun(verdict), async ({ script }) => {
    const tried = await own({ ...written, scripts: [script] }, verdict.way);
    return isSound(tried) ? undefined : lastRun(tried);
  });
}

/** The functions that pass every shown case which calls them last. */
async function rightFunctions(round: Round, own: Try): Promise<string[]> {
  const byFunction = groupBy(
    round.cases.filter(({ hidden }) => !hidden),
    (item) => calleesOf(item).at(-1),
  );
  const right = [...byFunction].map(async ([name, cases]) =>
    name && (await Promise.all(cases.map((item) => own(item, { round })))).every(isSound)
      ? [name.replace(/.*\./, '')]
      : [],
  );
  return (await Promise.all(right)).flat();
}
