/** Follow-through: a failed case is run again with the reference standing in for functions that failed earlier steps. */
import type { SharedReference } from '../../generate/examples.js';
import { calleesOf, type RunCase, runCases, type Step } from '../../model/assignment.js';
import { type Finding, gravest, isSlip, traitsOf } from '../../model/finding.js';
import type { Source } from '../../source/source.js';
import { starterLinesOf } from '../../source/work.js';
import { remembered } from '../../support/remembered.js';
import { earns, findingsOf, isClean, isSound, lastRun, type Round, someCase, type Verdict } from '../verdict.js';
import type { Variant } from './variant.js';

/** Up to this many stand-ins, every choice of them is tried. */
const mostForEveryChoice = 3;

export const standIns =
  (steps: Step[], reference: SharedReference): Variant =>
  (before, { source }) => {
    // A later round knows of more failures, and runs only the choices of stand-ins that are new.
    const triesOf = remembered((_: RunCase) => new Map<string, Promise<Verdict>>());

    async function run(item: RunCase, round: Round, names: string[]): Promise<Verdict> {
      const helped = await before(item, { round, standIns: { names, reference: (await reference.open()).runner } });
      const waitsOn = names.filter((name) => helped.runs.some(({ recording }) => recording.stoodIn.includes(name)));
      return waitsOn.length > 0 ? { ...helped, waitsOn } : helped;
    }

    const verdictIn = remembered((round: Round) => remembered((item: RunCase) => decide(item, round)));

    async function decide(item: RunCase, round: Round): Promise<Verdict> {
      const alone = await before(item, { round });
      const finding = gravest(findingsOf(alone));
      if (!finding || traitsOf(finding).scope === 'submission') return alone;
      if (finding.kind === 'draw' && findingsOf(alone).every((other) => other === finding || isSlip(other)))
        return alone;
      const step = steps.find(({ cases }) => cases.includes(item)) as Step;
      const called = runCases(step).flatMap(calleesOf);
      // A slip here may be all that shows of a fault of logic which an earlier step has charged.
      const failed = await failedBefore(step, round, earns(alone, step) ? isSound : isClean);
      const names = failed.filter((name) => !called.includes(name));
      if (names.length === 0) return alone;
      // Work that passes nothing carries nothing, unless the case ran code that the student wrote outside these functions.
      if (!(await someCase(round, before, isSound)) && !(source && (await ranOwnCode(alone, names, source))))
        return alone;
      const withStandIns = (some: string[]): Promise<Verdict> => {
        const helped = triesOf(item).get(String(some)) ?? run(item, round, some);
        triesOf(item).set(String(some), helped);
        return helped;
      };
      if (earns(alone, step)) {
        const helped = await withStandIns(names);
        return isSound(helped) && slipCount(helped) < slipCount(alone) ? helped : alone;
      }
      if (hangs(alone) && (await hungInVain(item, step, round))) return alone;
      return withFewest(withStandIns, names, step, alone);
    }

    /** The functions whose own cases failed in earlier steps. A case judges the function that it calls last. */
    async function failedBefore(step: Step, round: Round, passes: (verdict: Verdict) => boolean): Promise<string[]> {
      const failed = steps
        .slice(0, steps.indexOf(step))
        .flatMap(runCases)
        .filter((item) => calleesOf(item).length > 0 && round.cases.includes(item))
        .map(async (item) => (passes(await verdictIn(round)(item)) ? [] : calleesOf(item).slice(-1)));
      return [...new Set((await Promise.all(failed)).flat())];
    }

    /** Whether the step's first case that hangs in this function reached no stand-in. Each try costs a time limit. */
    async function hungInVain(item: RunCase, step: Step, round: Round): Promise<boolean> {
      const peers = (round.due.includes(item) ? round.due : round.cases).filter((other) => step.cases.includes(other));
      for (const other of peers.slice(0, peers.indexOf(item)))
        if (calleesOf(other).at(-1) === calleesOf(item).at(-1) && hangs(await before(other, { round })))
          return !(await verdictIn(round)(other)).waitsOn;
      return false;
    }

    return (item, { round }) => verdictIn(round)(item);
  };

async function ranOwnCode(verdict: Verdict, failed: string[], source: Source): Promise<boolean> {
  const { script, recording } = lastRun(verdict);
  const given = await starterLinesOf(source);
  if (script.call) return recording.definition !== undefined && !given.hasFunction(recording.definition);
  return recording.turns
    .flatMap(({ sources, readAt }) => [readAt, ...sources.map(({ at }) => at)])
    .flatMap((at) => (at ? [at, ...(at.callers ?? [])] : []))
    .some((at) => !failed.includes(at.function ?? '') && !given.has(at));
}

/** Of the tries with some of these stand-ins, the one that passes with the fewest, or else the one that gets furthest. */
async function withFewest(
  withStandIns: (names: string[]) => Promise<Verdict>,
  names: string[],
  step: Step,
  alone: Verdict,
): Promise<Verdict> {
  const all = await withStandIns(names);
  const used = all.waitsOn ?? [];
  if (used.length === 0) return alone;
  // More tries of a program that hangs would cost a time limit each.
  if (hangs(alone) && earns(all, step)) return all;
  const tries = [alone];
  for (const choice of hangs(all) ? [] : choicesAmong(used)) {
    const helped = await withStandIns(choice);
    if (earns(helped, step) && !(earns(all, step) && slipCount(all) < slipCount(helped))) return helped;
    tries.push(helped);
  }
  if (earns(all, step)) return all;
  // The try that gets furthest shows a mistake of the case's own, and not one that an earlier step has charged.
  return [...tries, all]
    .filter((verdict) => verdict === alone || isOwnMistake(verdict))
    .reduce((best, verdict) => (progressOf(verdict) > progressOf(best) ? verdict : best));
}

const slipCount = (verdict: Verdict): number => findingsOf(verdict).flatMap(({ slips = [] }) => slips).length;
const hangs = (verdict: Verdict): boolean => gravest(findingsOf(verdict))?.kind === 'limit';

/** Some of the names but not all, the fewest first. Of many: each alone, and all but each. */
function choicesAmong(names: string[]): string[][] {
  const alone = names.length > 1 ? names.map((name) => [name]) : [];
  const allBut = names.length >= mostForEveryChoice ? names.map((name) => names.filter((other) => other !== name)) : [];
  return [...alone, ...allBut];
}

/** False when the wrong text is a stand-in's, or a stand-in could not make its call. */
function isOwnMistake({ runs }: Verdict): boolean {
  const run = runs.find(({ findings }) => findings.some((finding) => !isSlip(finding)));
  const finding = run && gravest(run.findings);
  if (!finding) return true;
  if (finding.kind === 'crash') return finding.frames.length > 0;
  if (finding.kind !== 'output') return true;
  const { printed = '', sources = [] } = run.recording.turns[finding.turn] ?? {};
  const source = sources.findLast(({ offset }) => offset <= finding.offset);
  return finding.offset >= printed.length || source === undefined || source.at !== undefined;
}

/** How far a case got before it failed: by runs, then turns, then characters. */
function progressOf({ runs }: Verdict): number {
  const worst = gravest(runs.flatMap(({ findings }) => findings)) as Finding;
  const index = runs.findIndex(({ findings }) => findings.includes(worst));
  if (worst.kind === 'draw') return index * 1e11;
  const turns = runs[index]?.recording.turns ?? [];
  const turn = 'turn' in worst ? worst.turn : turns.length - Number(worst.aspect === 'fault');
  const offset =
    worst.kind === 'output' ? worst.offset : worst.aspect === 'fault' ? 0 : (turns[turn]?.printed.length ?? 0);
  return (index * 1e4 + turn) * 1e7 + offset;
}
