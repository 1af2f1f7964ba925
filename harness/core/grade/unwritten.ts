import { calleesOf, type RunCase } from '../model/assignment.js';
import type { Failure } from '../model/finding.js';
import type { ProgramBackground } from './background.js';
import { hasEmptyBody } from './sources.js';
import { isSound, lastRun, type Round, someCase, type Try, type Verdict } from './verdict.js';

/** An empty function can be right. One that fails a case earns nothing from the others, in which nothing is to happen. */
export async function unwrittenIn(
  item: RunCase,
  round: Round,
  own: Try,
  { files, language }: ProgramBackground,
): Promise<Failure | undefined> {
  const definitionIn = (verdict: Verdict) => lastRun(verdict).recording.definition;
  const [[name, another], at] = [calleesOf(item), definitionIn(await own(item, { round }))];
  if (!name || another || !at || !hasEmptyBody(at, files, language)) return undefined;
  const fails = (verdict: Verdict, other: RunCase): boolean =>
    calleesOf(other).at(-1) === name && definitionIn(verdict)?.line === at.line && !isSound(verdict);
  return (await someCase(round, own, fails)) ? { kind: 'unwritten', name, at } : undefined;
}
