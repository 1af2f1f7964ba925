import type { Failure } from '../model/finding.js';
import type { FailedRun } from '../model/graded.js';
import { plural } from '../support/text.js';
import type { Explanation } from './wording.js';

type WrongDraw = Extract<Failure, { kind: 'draw' }>;

export function describeDraw({ count, least, range, low }: WrongDraw): Explanation {
  const wanted =
    least === undefined ? `the ${count} items` : `the ${count} numbers from ${least} to ${least + count - 1}`;
  if (range === undefined)
    return {
      message: `The random draw has the wrong range: it must be able to give each of ${wanted}, and nothing else. Check both of its ends.`,
      cause: 'a random draw has the wrong range',
    };
  const asked =
    low === undefined || least === undefined
      ? plural(range, least === undefined ? 'item' : 'number')
      : `${plural(range, 'number')}, ${low} to ${low + range - 1}`;
  if (range === count)
    return {
      message: `The range of the random draw is shifted: the program draws from ${asked}, but it must end up with one of ${wanted}.`,
      cause: 'the range of a random draw is shifted',
    };
  const [problem, effect] =
    range < count ? ['narrow', 'some can never come up'] : ['wide', 'it can get one that is not among them'];
  return {
    message: `The program draws from ${asked}, but it must draw from ${wanted}. The range is too ${problem}, so ${effect}.`,
    cause: `the range of a random draw is too ${problem}`,
  };
}

/** What chance gave, as far as that is known. It is only said to be an item where the program was seen to ask for the whole pool. */
export function drawsGiven({ finding, script, recording }: FailedRun): string[] {
  const pools = script.draws.filter(({ picked }) => picked.length > 0);
  if (pools.length === 0 || finding.kind === 'draw' || recording.unscripted) return [];
  if (pools.some(({ vague }) => vague)) return ["chance gives what it gave the course's solution"];
  const drawn = pools.flatMap((pool) => pool.picked.map((item) => ({ pool, item })));
  const items = drawn.map(({ item }) => item).join(', ');
  const playedThrough = finding.aspect === 'logic' && recording.turns.length >= script.turns.length;
  const instead = recording.drewWhileLoading
    ? 'the program drew only while it was being loaded, and not in the call'
    : 'no draw that stepgrade can script was made';
  if (recording.draws.length === 0) return playedThrough ? [`chance is to give ${items}, but ${instead}`] : [];
  const isSeen = recording.draws.every(({ range, low }, index) => {
    const { pool } = drawn[index] as (typeof drawn)[number];
    return range === pool.count && (pool.least === undefined || low === undefined || low === pool.least);
  });
  return [`chance ${isSeen ? 'gives' : 'is meant to give'} ${items}`];
}
