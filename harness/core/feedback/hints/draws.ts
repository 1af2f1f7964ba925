import { same } from '../../compare/values.js';
import { clip, oneLine } from '../../support/text.js';
import { actor, briefly, type Hint } from '../wording.js';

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

/** A case with draws cannot be judged fairly on a program whose chance the script does not reach. */
export const unscriptedDraw: Hint = ({ finding, script, recording }) => {
  const draw = recording.unscripted;
  const isAfter = !('turn' in finding) || finding.turn >= (draw?.turn ?? 0);
  if (!draw?.unscripted || script.draws.length === 0 || finding.aspect !== 'logic' || !isAfter) return undefined;
  return {
    message: `This case must decide what chance gives, but a draw by ${oneLine(clip(draw.unscripted, 60))} cannot be scripted. Draw each item with the language's usual function for a random whole number.`,
    cause: 'a random draw cannot be scripted',
    at: draw.at,
  };
};

export const slowRepeats: Hint = (failed) => {
  const { finding, script, recording } = failed;
  if (finding.kind !== 'limit' || finding.limit !== 'cpu' || script.repeat === 1 || recording.returned.length === 0)
    return undefined;
  return {
    message: `This case calls ${actor(failed)} ${script.repeat} times, and the time was up before the last call ended. Look for a slow loop, or one that never ends after some draws.`,
    cause: 'runs past the time limit',
  };
};
