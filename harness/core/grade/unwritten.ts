import { calleesOf, type RunCase } from '../model/assignment.js';
import type { Failure } from '../model/finding.js';
import { functionAt } from '../source/work.js';
import { groupBy } from '../support/lists.js';
import { remembered } from '../support/remembered.js';
import type { ProgramBackground } from './background.js';
import { isSound, lastRun, type Round, someCase, type Try, type Verdict } from './verdict.js';

/** A round is of one program, so each of its functions is looked at once, however many cases call it. */
const functionsIn = remembered((round: Round) => ({
  casesOf: groupBy(round.cases, (item) => calleesOf(item).at(-1)),
  unwritten: new Map<string, Promise<boolean | undefined>>(),
}));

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
  const { casesOf, unwritten } = functionsIn(round);
  const fails = (verdict: Verdict): boolean => definitionIn(verdict)?.line === at.line && !isSound(verdict);
  const isUnwritten = async (): Promise<boolean | undefined> =>
    (await someCase({ ...round, cases: casesOf.get(name) ?? [] }, (other) => own(other, { round }), fails)) &&
    functionAt(await source.own(), at)?.isEmpty;
  const key = JSON.stringify([name, at.file, at.line]);
  if (!unwritten.has(key)) unwritten.set(key, isUnwritten());
  return (await unwritten.get(key)) ? { kind: 'unwritten', name, at } : undefined;
}
