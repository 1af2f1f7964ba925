import type { Script } from '../model/assignment.js';
import type { Draw } from '../model/job.js';
import type { Recording } from '../model/recording.js';
import type { DrawMapping } from '../play/play.js';

const each =
  (change: (draw: Draw) => Draw[]): DrawMapping =>
  (job) =>
    job.repeat > 1 ? job : { ...job, draws: job.draws.flatMap(change) };

/**
 * The other ways in which a fair program may turn a draw into an item, given how it drew. Each maps
 * the outcomes one to one, so none can hide an item that never comes up.
 */
export function otherMappings(script: Script, { draws }: Recording): DrawMapping[] {
  if (draws.some(({ shuffle }) => shuffle)) return [(job) => ({ ...job, shuffleTo: 'last' })];
  const count = script.draws[0]?.items.length;
  const coversAll = draws.length > 0 && (draws[0]?.range ?? count) === count;
  const fromMinusOne = each((draw) => [{ ...draw, index: (draw.index + 1) % draw.count }]);
  const fromTheEnd = each((draw) => [{ ...draw, index: draw.count - 1 - draw.index }]);
  const firstUnused: DrawMapping = (job) => ({ ...job, draws: [...job.draws.slice(0, 1), ...job.draws] });
  return [
    ...(coversAll ? [fromMinusOne, fromTheEnd] : []),
    ...(draws.length > 1 ? [firstUnused, each((draw) => [draw, draw])] : []),
  ];
}
