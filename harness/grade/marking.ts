import type { Subject } from '../judge/attempt.js';
import type { Language } from '../languages/language.js';
import { isFault } from '../run/recording.js';
import { type Assignment, type RunCase, runCases, type Step } from '../spec/assignment.js';
import type { Location } from '../support/location.js';
import { otherMappings } from './mappings.js';
import type { OracleDesk } from './oracle-desk.js';
import { type Outcome, tryCase } from './trying.js';

export type Abilities = Pick<Language, 'calls' | 'standIns'>;

export interface Mark extends Outcome {
  /** The functions that the reference stood in for. */
  waitsOn?: string[];
}

const calleesOf = (item: RunCase): string[] =>
  item.runs.flatMap((run) => run.call ?? []).flatMap((statement) => ('callee' in statement ? [statement.callee] : []));
const hasDraws = (item: RunCase): boolean => item.runs.some((run) => run.draws.length > 0);

export function canRun({ runs }: RunCase, { calls, standIns }: Abilities): boolean {
  const has = (record: object): boolean => Object.keys(record).length > 0;
  return runs.every(
    (run) => (calls || !(run.call || has(run.variables))) && (standIns || !(has(run.calls) || run.closesFiles)),
  );
}

/** Decides one program's cases: as written, then under another mapping of draws, then with stand-ins. */
export class Marking {
  /** A top-level statement that would have started the program while its functions were being loaded. */
  skippedStart: Location | undefined;
  private readonly asWritten = new Map<RunCase, Promise<Outcome>>();
  private readonly firstHangs = new Map<string, Promise<Mark>>();
  private readonly marks = new Map<RunCase, Promise<Mark>>();

  constructor(
    private readonly assignment: Assignment,
    private subject: Subject,
    private readonly abilities: Abilities,
    private readonly desk: OracleDesk,
    private readonly followThrough: boolean,
  ) {}

  /** Runs the cases as written. If those with draws fail, looks for a mapping under which more of them pass. */
  async begin(cases: RunCase[]): Promise<void> {
    const longFirst = cases.toSorted((a, b) => Number(Boolean(b.generate)) - Number(Boolean(a.generate)));
    await Promise.allSettled(longFirst.map((item) => this.tryAsWritten(item)));
    const drawing = cases.filter(hasDraws);
    const outcomes = await Promise.all(drawing.map((item) => this.tryAsWritten(item)));
    const failed = drawing.flatMap((item, index) => {
      const verdict = outcomes[index]?.verdict;
      return verdict && !isFault(verdict.recording.ending) ? [{ item, verdict }] : [];
    });
    const passes = (all: Outcome[]): number => all.filter(({ verdict }) => !verdict).length;
    for (const { item, verdict } of failed.slice(0, 2)) {
      for (const mapping of otherMappings(verdict.run, verdict.recording)) {
        const subject = { ...this.subject, mapping };
        if ((await tryCase(item, subject, this.desk)).verdict) continue;
        // The mapping must hold for the whole assignment, or one case alone could pass by luck.
        const all = this.assignment.steps
          .flatMap(runCases)
          .filter((other) => hasDraws(other) && canRun(other, this.abilities));
        const before = await Promise.all(all.map((other) => this.tryAsWritten(other)));
        const after = await Promise.all(all.map((other) => tryCase(other, subject, this.desk)));
        if (passes(after) <= passes(before)) continue;
        this.subject = subject;
        for (const [index, other] of all.entries()) this.asWritten.set(other, Promise.resolve(after[index] as Outcome));
        return;
      }
    }
  }

  /** Whether the assignment asks for functions, and not one of them has been written. */
  async wroteNothing(): Promise<boolean> {
    const calling = this.assignment.steps
      .flatMap(runCases)
      .filter((item) => calleesOf(item).length > 0 && canRun(item, this.abilities));
    for (const item of calling) {
      if (!['missing', 'unwritten'].includes((await this.tryAsWritten(item)).verdict?.failure.kind ?? '')) return false;
    }
    return calling.length > 0;
  }

  mark(item: RunCase, step: Step): Promise<Mark> {
    const mark = this.marks.get(item) ?? this.decide(item, step);
    this.marks.set(item, mark);
    return mark;
  }

  private tryAsWritten(item: RunCase): Promise<Outcome> {
    const outcome = this.asWritten.get(item) ?? tryCase(item, this.subject, this.desk);
    this.asWritten.set(item, outcome);
    return outcome;
  }

  private async decide(item: RunCase, step: Step): Promise<Mark> {
    const outcome = await this.tryAsWritten(item);
    this.skippedStart ??= outcome.recordings[0]?.skippedStart;
    const kind = outcome.verdict?.failure.kind;
    if (!kind || !this.followThrough || !this.abilities.standIns || ['syntax', 'build', 'unwritten'].includes(kind))
      return outcome;
    const own = runCases(step).flatMap(calleesOf);
    const names = (await this.failedBefore(step)).filter((name) => !own.includes(name));
    if (names.length === 0) return outcome;
    if (kind !== 'limit') return this.withStandIns(item, names, outcome);
    // A function that hangs before it reaches any stand-in would only hang again, and each try costs a time limit.
    const key = `${step.id} ${calleesOf(item).at(-1)}`;
    const first = this.firstHangs.get(key);
    if (first && !(await first).waitsOn) return outcome;
    const mark = this.withStandIns(item, names, outcome);
    if (!first) this.firstHangs.set(key, mark);
    return mark;
  }

  private async withStandIns(item: RunCase, names: string[], outcome: Outcome): Promise<Mark> {
    const { runner: oracle } = await this.desk.open();
    const helped = await tryCase(item, { ...this.subject, standIns: { names, oracle } }, this.desk);
    const waitsOn = names.filter((name) => helped.recordings.some(({ stoodIn }) => stoodIn.includes(name)));
    return waitsOn.length > 0 ? { ...helped, waitsOn } : outcome;
  }

  /** The functions whose own cases failed in earlier steps. A case judges the function that it calls last. */
  private async failedBefore(step: Step): Promise<string[]> {
    const earlier = this.assignment.steps.slice(0, this.assignment.steps.indexOf(step));
    const failed = earlier.flatMap((other) =>
      runCases(other)
        .filter((item) => calleesOf(item).length > 0 && canRun(item, this.abilities))
        .map(async (item) => ((await this.mark(item, other)).verdict ? calleesOf(item).slice(-1) : [])),
    );
    return [...new Set((await Promise.all(failed)).flat())];
  }
}
