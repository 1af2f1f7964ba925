import { languageOf } from '../../languages/index.js';
import { calleesOf, type RunCase } from '../model/assignment.js';
import type { Failure } from '../model/finding.js';
import type { Submission } from '../model/submission.js';
import type { OwnTries } from './own-tries.js';
import { hasEmptyBody } from './sources.js';
import { isSound, type TriedCase } from './try-case.js';

/** An empty function can be right. One that fails a case earns nothing from the others, in which nothing is to happen. */
export async function unwrittenIn(
  item: RunCase,
  { runs }: TriedCase,
  { files, program }: Submission,
  own: OwnTries,
): Promise<Failure | undefined> {
  const [name, at] = [calleesOf(item).at(-1), runs.at(-1)?.recording.definition];
  if (!name || !at || !hasEmptyBody(at, files, languageOf(program.language))) return undefined;
  const isItsOwn = ({ runs: other }: TriedCase): boolean => other.at(-1)?.recording.definition?.line === at.line;
  const fails = await own.some(
    (other, otherItem) => calleesOf(otherItem).at(-1) === name && isItsOwn(other) && !isSound(other),
  );
  return fails && calleesOf(item).length === 1 ? { kind: 'unwritten', name, at } : undefined;
}
