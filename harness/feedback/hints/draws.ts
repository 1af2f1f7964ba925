import { same } from '../../judge/values.js';
import { actor, briefly, capital, type Hint } from '../wording.js';

export const unreachableEnd: Hint = (verdict, words) => {
  const { failure } = verdict;
  if (failure.kind !== 'outcomes' || failure.missing.length !== 1 || failure.strange.length > 0) return undefined;
  const [missing = null] = failure.missing;
  const end = same(missing, failure.expected.at(-1) ?? null)
    ? 'last'
    : same(missing, failure.expected[0] ?? null) && 'first';
  if (!end) return undefined;
  const cause = `${actor(verdict)} can never pick the ${end} item`;
  return { message: `${cause}, ${briefly(missing, words)}: check the range of its random draw.`, cause };
};

/** The program asked chance for one outcome too few, and that is why it got another item. */
export const drawTooNarrow: Hint = (verdict) => {
  const { run, recording, failure } = verdict;
  const [pool] = run.draws;
  const [draw] = recording.draws;
  // A draw that is one short shifts the items in the upper half of the list.
  const isShifted = pool?.picks.some((index) => 2 * index + 1 > pool.items.length);
  if (!pool || !isShifted || draw?.range !== pool.items.length - 1 || !('turn' in failure)) return undefined;
  const message = `${capital(actor(verdict))} draws from ${draw.range} items, but there are ${pool.items.length}, so one of them can never come up.`;
  return { message, cause: 'a random draw leaves out an item' };
};
