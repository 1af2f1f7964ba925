import type { Assignment } from '../model/assignment.js';
import { sameBytes } from '../model/file.js';
import type { Failure } from '../model/finding.js';
import { isFault } from '../model/recording.js';
import { type Source, sourcesOf } from '../source/source.js';
import { lackOfWork } from '../source/work.js';
import { isSound, type Round, someCase, type Try, type Verdict } from './verdict.js';

/** Whether the program did more than crash or end in silence. */
export const showsLife = ({ runs }: Verdict): boolean =>
  runs.some(
    ({ recording: { turns, ending, returned, checks, suite } }) =>
      suite?.[0]?.outcome?.call !== undefined ||
      turns.length > 1 ||
      ending.kind === 'waiting' ||
      (!isFault(ending) && turns[0]?.printed !== '') ||
      [...returned, ...checks.map(({ value = null }) => value)].some((value) => value !== null),
  );

/** A program that is empty, or is the starter, earns nothing, whatever it passes. */
export async function lackIn(
  source: Source,
  { steps }: Assignment,
  round: Round,
  own: Try,
): Promise<Failure | undefined> {
  const { submission, starterFiles } = source;
  const isAllItsOwn = starterFiles.length === 0 && !submission.files.some(({ provided }) => provided);
  // This spares most such programs the parser.
  if (isAllItsOwn && (await someCase({ ...round, cases: round.due }, (item) => own(item, { round }), showsLife)))
    return undefined;
  const kind = await lackOfWork(source);
  const judgesStyle = steps.some(({ cases }) => cases.some((item) => 'rule' in item && item.rule.style));
  const isTouched = sourcesOf(submission).some(({ data }) => !starterFiles.some((file) => sameBytes(file.data, data)));
  // Where a starter works and its style is judged, comments and layout may be all that was asked for.
  if (kind === 'starter' && judgesStyle && isTouched && !(await someCase(round, own, (tried) => !isSound(tried))))
    return undefined;
  return kind && { kind };
}
