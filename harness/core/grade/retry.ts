/** The one place where a case is run more than once for its verdict. */

import type { RunCase } from '../model/assignment.js';
import type { ProgramBackground } from './background.js';
import { type RunningProgram, runCase } from './run-cases.js';
import { closingRead } from './variants/closing-read.js';
import { deals } from './variants/deals.js';
import { memoryChecks } from './variants/memory.js';
import { otherDraws } from './variants/other-draws.js';
import { trialCalls } from './variants/trial-calls.js';
import type { Variant } from './variants/variant.js';
import { isAsWritten, type Try, type Verdict } from './verdict.js';

/** Each variant takes the verdicts of those before it, and never hears of those after it. */
export function retry(first: Try, variants: Variant[], background: ProgramBackground): Try {
  let tryCase = first;
  for (const variant of variants) tryCase = variant(tryCase, background);
  return tryCase;
}

/** Verdicts on the program's own code, with no stand-in. They hold in every later round. */
export function withOwnCode(program: RunningProgram): Try {
  const plain: Try = async (item, way) => {
    const verdict = await runCase(item, program, way);
    const ending = verdict.runs.at(-1)?.recording.ending;
    if (ending?.kind === 'limit' && ['cpu', 'idle'].includes(ending.limit)) program.onHang?.(item, way, ending.at);
    return verdict;
  };
  const variants = [closingRead, trialCalls, deals(program.reference), otherDraws, memoryChecks(plain)];
  const keeping = variants.map(
    (variant): Variant =>
      (before, background) =>
        once(variant(before, background)),
  );
  return retry(once(plain), keeping, program.background);
}

/** However many ask for a case as it is written, it is run once. */
function once(tryCase: Try): Try {
  const verdicts = new Map<RunCase, Promise<Verdict>>();
  return (item, way) => {
    if (!isAsWritten(way)) return tryCase(item, way);
    const verdict = verdicts.get(item) ?? tryCase(item, way);
    verdicts.set(item, verdict);
    return verdict;
  };
}
