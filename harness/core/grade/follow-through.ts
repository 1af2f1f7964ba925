import { linesIn, withSource } from '../feedback/locate.js';
import { calleesOf, type RunCase, runCases, type Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { type Finding, gravest, isSlip, type JudgedRun, traitsOf } from '../model/finding.js';
import type { OwnTries } from './own-tries.js';
import { isGiven } from './sources.js';
import { findingsOf, isClean, isSound, type TriedCase, tryCase } from './try-case.js';

/** Up to this many stand-ins, every choice of them is tried. */
const mostForEveryChoice = 3;

/** Tries a failed case again with the reference standing in for as few as will do of the functions that failed earlier. */
export class FollowThrough {
  private readonly decided = new Map<RunCase, Promise<TriedCase>>();
  private readonly firstHangs = new Map<string, Promise<TriedCase>>();
  private passesAnything: Promise<boolean> | undefined;

  constructor(
    private readonly own: OwnTries,
    private readonly starter: FileEntry[],
  ) {}

  of(item: RunCase, step: Step): Promise<TriedCase> {
    const decided = this.decided.get(item) ?? this.decide(item, step);
    this.decided.set(item, decided);
    return decided;
  }

  /** Whether a hidden case that calls a function fails in an earlier step. */
  async failsHiddenBefore(step: Step): Promise<boolean> {
    return (await this.failedBefore(step, (tried, { hidden }) => hidden && !isClean(tried))).length > 0;
  }

  private async decide(item: RunCase, step: Step): Promise<TriedCase> {
    const tried = await this.own.of(item);
    const finding = gravest(findingsOf(tried));
    if (!finding || traitsOf(finding).scope === 'submission') return tried;
    if (finding.kind === 'draw' && findingsOf(tried).every((other) => other === finding || isSlip(other))) return tried;
    const called = runCases(step).flatMap(calleesOf);
    // A slip here may be all that shows of a fault of logic which an earlier step has charged.
    const failed = await this.failedBefore(step, (earlier) => !(earns(tried, step) ? isSound : isClean)(earlier));
    const names = failed.filter((name) => !called.includes(name));
    if (names.length === 0 || !(await this.hasWorkIn(tried, names))) return tried;
    if (earns(tried, step)) {
      const helped = await this.withStandIns(item, names);
      return isSound(helped) && slipCount(helped) < slipCount(tried) ? helped : tried;
    }
    if (finding.kind !== 'limit') return this.withFewest(item, step, names, tried);
    // A function that hangs before it reaches any stand-in would only hang again, and each try costs a time limit.
    const key = `${step.id} ${calleesOf(item).at(-1)}`;
    const first = this.firstHangs.get(key);
    if (first && !(await first).waitsOn) return tried;
    const helped = this.withFewest(item, step, names, tried);
    if (!first) this.firstHangs.set(key, helped);
    return helped;
  }

  /** Work that passes nothing carries nothing, unless the case ran code that the student wrote outside these functions. */
  private async hasWorkIn({ runs }: TriedCase, names: string[]): Promise<boolean> {
    this.passesAnything ??= this.own.some(isSound);
    if (await this.passesAnything) return true;
    const { script, recording } = runs.at(-1) as JudgedRun;
    const { files } = this.own.subject.background;
    if (script.call) return recording.definition !== undefined && !isGiven(recording.definition, files, this.starter);
    const given = linesIn(this.starter);
    const statements = recording.turns
      .flatMap(({ sources, readAt }) => [readAt, ...sources.map(({ at }) => at)])
      .flatMap((at) => (at ? [at, ...(at.callers ?? [])] : []));
    return statements.some(
      (at) => !names.includes(at.function ?? '') && !given.has(withSource(at, files)?.source ?? ''),
    );
  }

  private async withFewest(item: RunCase, step: Step, names: string[], alone: TriedCase): Promise<TriedCase> {
    const all = await this.withStandIns(item, names);
    const used = all.waitsOn ?? [];
    if (used.length === 0) return alone;
    // More tries of a program that hangs would cost a time limit each.
    if (hangs(alone) && earns(all, step)) return all;
    const tries = [alone];
    for (const choice of hangs(all) ? [] : choicesAmong(used)) {
      const helped = await this.withStandIns(item, choice);
      if (earns(helped, step) && !(earns(all, step) && slipCount(all) < slipCount(helped))) return helped;
      tries.push(helped);
    }
    if (earns(all, step)) return all;
    // The try that gets furthest shows a mistake of the case's own, and not one that an earlier step has charged.
    return [...tries, all]
      .filter((tried) => tried === alone || isOwnMistake(tried))
      .reduce((best, tried) => (progressOf(tried) > progressOf(best) ? tried : best));
  }

  private async withStandIns(item: RunCase, names: string[]): Promise<TriedCase> {
    const { subject, reference } = this.own;
    const standIns = { names, reference: (await reference.open()).runner };
    const helped = await tryCase(item, { ...subject, standIns }, reference);
    const waitsOn = names.filter((name) => helped.runs.some(({ recording }) => recording.stoodIn.includes(name)));
    return waitsOn.length > 0 ? { ...helped, waitsOn } : helped;
  }

  /** The functions whose own cases failed in earlier steps. A case judges the function that it calls last. */
  private async failedBefore(step: Step, fails: (tried: TriedCase, item: RunCase) => boolean): Promise<string[]> {
    const { assignment, cases } = this.own;
    const earlier = assignment.steps.slice(0, assignment.steps.indexOf(step));
    const failed = earlier.flatMap((other) =>
      runCases(other)
        .filter((item) => calleesOf(item).length > 0 && cases.includes(item))
        .map(async (item) => (fails(await this.of(item, other), item) ? calleesOf(item).slice(-1) : [])),
    );
    return [...new Set((await Promise.all(failed)).flat())];
  }
}

export const earns = (tried: TriedCase, { slipCost }: Step): boolean =>
  slipCost === undefined ? isClean(tried) : isSound(tried);
const slipCount = (tried: TriedCase): number => findingsOf(tried).flatMap(({ slips = [] }) => slips).length;
const hangs = (tried: TriedCase): boolean => gravest(findingsOf(tried))?.kind === 'limit';

/** Some of the names but not all, the fewest first. Of many: each alone, and all but each. */
function choicesAmong(names: string[]): string[][] {
  const alone = names.length > 1 ? names.map((name) => [name]) : [];
  const allBut = names.length >= mostForEveryChoice ? names.map((name) => names.filter((other) => other !== name)) : [];
  return [...alone, ...allBut];
}

/** False when the wrong text is a stand-in's, or a stand-in could not make its call. */
function isOwnMistake({ runs }: TriedCase): boolean {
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
function progressOf({ runs }: TriedCase): number {
  const worst = gravest(runs.flatMap(({ findings }) => findings)) as Finding;
  const index = runs.findIndex(({ findings }) => findings.includes(worst));
  if (worst.kind === 'draw') return index * 1e11;
  const turns = runs[index]?.recording.turns ?? [];
  const turn = 'turn' in worst ? worst.turn : turns.length - Number(worst.aspect === 'fault');
  const offset =
    worst.kind === 'output' ? worst.offset : worst.aspect === 'fault' ? 0 : (turns[turn]?.printed.length ?? 0);
  return (index * 1e4 + turn) * 1e7 + offset;
}
