import { calleesOf, type RunCase } from '../model/assignment.js';
import type { Failure } from '../model/finding.js';
import { functionAt } from '../source/work.js';
import type { ProgramBackground } from './background.js';
import { isSound, lastRun, type Round, someCase, type Try, type Verdict } from './verdict.js';

/** An empty function can be right. One that fails a case earns nothing from the others, in which nothing is to happen. */
export async function unwrittenIn(
  item: RunCase,
  round: Round,
  own: Try,
  { source }: ProgramBackground,
): Promise<Failure | undefined> {
  const definitionIn = (verdict: Verdict) => lastRun(verdict).recording.definition;
  const [[name, another], at] = [calleesOf(item), definitionIn(await own(item, { round }))];
  if (!name || another || !at || !source) return undefined;
  const cases = round.cases.filter((other) => calleesOf(other).at(-1) === name);
  const fails = (verdict: Verdict): boolean => definitionIn(verdict)?.line === at.line && !isSound(verdict);
  if (!(await someCase({ ...round, cases }, (other) => own(other, { round }), fails))) return undefined;
  return functionAt(await source.own(), at)?.isEmpty ? { kind: 'unwritten', name, at } : undefined;
}
