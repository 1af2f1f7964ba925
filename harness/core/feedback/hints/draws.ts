import { same } from '../../compare/values.js';
import { actor, briefly, capital, type Hint } from '../wording.js';

export const unreachableEnd: Hint = (failed, words) => {
  const { finding } = failed;
  if (finding.kind !== 'outcomes' || finding.missing.length !== 1 || finding.strange.length > 0) return undefined;
  const [missing = null] = finding.missing;
  const end = same(missing, finding.expected.at(-1) ?? null)
    ? 'last'
    : same(missing, finding.expected[0] ?? null) && 'first';
  if (!end) return undefined;
  const cause = `${actor(failed)} can never pick the ${end} item`;
  return { message: `${cause}, ${briefly(missing, words)}: check the range of its random draw.`, cause };
};

/** The program asked chance for one outcome too few, and that is why it got another item. */
export const drawTooNarrow: Hint = (failed) => {
  const { script, recording, finding } = failed;
  const [pool] = script.draws;
  const [draw] = recording.draws;
  // A draw that is one short shifts the items in the upper half of the list.
  const isShifted = pool?.picks.some((index) => 2 * index + 1 > pool.items.length);
  if (!pool || !isShifted || draw?.range !== pool.items.length - 1 || !('turn' in finding)) return undefined;
  const message = `${capital(actor(failed))} draws from ${draw.range} items, but there are ${pool.items.length}, so one of them can never come up.`;
  return { message, cause: 'a random draw leaves out an item' };
};
