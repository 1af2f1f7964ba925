/** Finds the mutants that the cases miss, and the fewest and simplest inputs that catch them. */
import pLimit from 'p-limit';
import type { SharedReference } from '../../core/generate/examples.js';
import type { Grader } from '../../core/grade/grader.js';
import { withOwnCode } from '../../core/grade/retry.js';
import { byItself, findingsOf } from '../../core/grade/verdict.js';
import type { RunCase } from '../../core/model/assignment.js';
import { gravest, traitsOf } from '../../core/model/finding.js';
import type { Recording, Runner } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import { groupBy } from '../../core/support/lists.js';
import { casesOf, type Mutant } from '../audit/audit.js';
import { coverOf } from './cover.js';
import type { Family, Probe } from './family.js';
import { MutantRunners } from './mutants.js';
import { type Reach, reachOf } from './reach.js';
import type { Subject } from './subject.js';

export interface Catch {
  probe: Probe;
  mutants: Mutant[];
}

export interface Hunted {
  /** How many mutants compile, and how many of those the written cases catch. */
  valid: number;
  caught: number;
  catches: Catch[];
  /** Those that only an edge catches which is not accepted. */
  waiting: Catch[];
  survivors: Mutant[];
}

/** The mutants of a wave know nothing of each other, so the result does not depend on which ends first. */
const waveSize = 4;
/** How many inputs of its own a mutant gets where each needs a process. Inputs at edges get half as many again. */
export const triesFor = ({ isSlow }: Subject, inputs: number): number => Math.ceil(inputs / (isSlow ? 12 : 1.25));
/** For a mutant on a line that no input is seen to reach: a constant of that line, and its two neighbours. */
const fewTries = 3;

export class Hunt {
  private readonly runners: MutantRunners;
  private readonly cases: RunCase[];
  private readonly reference: SharedReference;
  private readonly recordings = new Map<RunCase, Recording>();
  private readonly reaches = new Map<Mutant, Reach>();
  private readonly kills = new Map<Probe, Set<Mutant>>();

  constructor(
    grader: Grader,
    private readonly subject: Subject,
    private readonly mutants: Mutant[],
    private readonly probes: Probe[],
    families: Family[],
    private readonly options: { inputs: number; accepted: string[] },
  ) {
    this.runners = new MutantRunners(grader, subject, mutants);
    this.cases = casesOf(grader.assignment, subject.solution as Submission);
    this.reference = grader.referenceOf(subject.solution?.program.name);
    for (const { item, recording } of families.flatMap((family) => [...family.examples, ...family.suggested]))
      this.recordings.set(item, recording);
  }

  async run(progress: { onMutant(): void; onShrinking(count: number): () => void }): Promise<Hunted> {
    try {
      const result: Hunted = { valid: 0, caught: 0, catches: [], waiting: [], survivors: [] };
      for (let done = 0; done < this.mutants.length; done += waveSize) {
        const wave = this.mutants.slice(done, done + waveSize);
        const known = [...this.kills.keys()].reverse();
        const cases = [...this.cases];
        const fates = await Promise.all(
          wave.map((mutant) => this.fateOf(mutant, cases, known).finally(progress.onMutant)),
        );
        for (const [index, fate] of fates.entries()) this.note(wave[index] as Mutant, fate, result);
      }
      const isUsable = ([probe]: [Probe, unknown]): boolean => probe.family.isUsable(probe, this.options.accepted);
      const catchesIn = (kills: [Probe, Set<Mutant>][]): Promise<Catch[]> =>
        coverOf(new Map(kills), (probe) => probe.family.isFair(probe)).then((cover) =>
          cover.map(([probe, mutants]) => ({ probe, mutants })),
        );
      const needed = await this.pruned(await catchesIn([...this.kills].filter(isUsable)));
      const onShrunk = progress.onShrinking(needed.length);
      result.catches = await pLimit(2).map(needed, (each) => this.shrunk(each).finally(onShrunk));
      result.waiting = await catchesIn([...this.kills].filter((kill) => !isUsable(kill)));
      return result;
    } finally {
      await this.runners.close();
    }
  }

  private note(mutant: Mutant, fate: 'invalid' | RunCase | Probe[], result: Hunted): void {
    if (fate === 'invalid') return;
    result.valid++;
    if (!Array.isArray(fate)) {
      result.caught++;
      // The next mutant lies near this one, so the same case is likely to catch it.
      this.cases.unshift(...this.cases.splice(this.cases.indexOf(fate), 1));
    } else if (fate.length === 0) result.survivors.push(mutant);
    else for (const probe of fate) this.kills.set(probe, (this.kills.get(probe) ?? new Set<Mutant>()).add(mutant));
  }

  private reachOf(mutant: Mutant): Reach {
    const known = (): Recording[] => [...this.recordings.values(), ...this.probes.map(({ recording }) => recording)];
    const reach = this.reaches.get(mutant) ?? reachOf(this.subject, mutant, known());
    this.reaches.set(mutant, reach);
    return reach;
  }

  private affected(mutant: Mutant, probes: Probe[]): Probe[] {
    return probes.filter(({ recording }) => this.reachOf(mutant).effectIn(recording) !== 'none');
  }

  /** The case that catches it, or else the inputs that do. `known` are those that have caught others. */
  private fateOf(mutant: Mutant, cases: RunCase[], known: Probe[]): Promise<'invalid' | RunCase | Probe[]> {
    const { effectIn } = this.reachOf(mutant);
    return this.runners.with(mutant, async (runner) => {
      const tryCase = withOwnCode({ runner, background: this.subject.background, reference: this.reference });
      for (const item of cases.filter((each) => effectIn(this.recordings.get(each)) !== 'none')) {
        const finding = gravest(findingsOf(await tryCase(item, byItself)));
        if (finding) return traitsOf(finding).invalid ? 'invalid' : item;
      }
      const own = [...this.affected(mutant, known), ...this.shareOf(mutant)];
      const tiers = groupBy([...new Set(own)], (probe) =>
        probe.edges.length === 0 ? 0 : probe.family.isUsable(probe, this.options.accepted) ? 1 : 2,
      );
      for (const tier of [0, 1, 2] as const) {
        const found = await this.catchersAmong(tiers.get(tier) ?? [], runner);
        if (found === 'invalid' || found.length > 0) return found;
      }
      return [];
    });
  }

  /** The inputs that the mutant is tried on. They depend on no other mutant, so a second search finds nothing more. */
  private shareOf(mutant: Mutant): Probe[] {
    const { isSeen, effectIn } = this.reachOf(mutant);
    const tries = isSeen ? triesFor(this.subject, this.options.inputs) : fewTries;
    const constants = this.subject.clues.constantsOn(mutant).filter((constant) => typeof constant === 'number');
    const numbersIn = ({ values }: Probe): number[] =>
      JSON.stringify(values)
        .match(/-?[\d.]+/g)
        ?.map(Number) ?? [];
    const likeliest = (some: Probe[], count: number): Probe[] => {
      const at = (step: number): Probe[] =>
        some
          .filter((probe) => numbersIn(probe).some((number) => constants.includes(number - step)))
          .slice(0, Math.ceil(count / 6));
      const changed = some.filter(({ recording }) => effectIn(recording) === 'changed');
      return [...new Set([...changed, ...[0, 1, -1].flatMap(at), ...some])].slice(0, count);
    };
    const fitting = this.affected(mutant, this.probes);
    const single = fitting.filter(({ family }) => !family.isPacked);
    return [
      ...fitting.filter(({ family }) => family.isPacked),
      ...likeliest(
        single.filter(({ edges }) => edges.length === 0),
        tries,
      ),
      ...likeliest(
        single.filter(({ edges }) => edges.length > 0),
        tries >> 1,
      ),
    ];
  }

  private async catchersAmong(probes: Probe[], runner: Runner): Promise<'invalid' | Probe[]> {
    const { background } = this.subject;
    let isInvalid = false;
    const watched: Runner = {
      ...runner,
      async run(job, player) {
        const recording = await runner.run(job, player);
        isInvalid ||= recording.ending.kind === 'build' || recording.ending.kind === 'syntax';
        return recording;
      },
    };
    for (const [family, all] of groupBy(probes, (probe) => probe.family)) {
      for (let left = all; left.length > 0; ) {
        const failed = await family.failing(left, watched, background);
        if (isInvalid) return 'invalid';
        for (const probe of failed.slice(0, 8)) if (await family.isFair(probe)) return failed;
        left = failed.length > 0 ? left.slice(left.indexOf(failed.at(-1) as Probe) + 1) : [];
      }
    }
    return [];
  }

  private failing(mutant: Mutant, probes: Probe[]): Promise<Probe[]> {
    const fitting = this.affected(mutant, probes);
    return this.runners.with(mutant, async (runner) => {
      for (const [family, own] of groupBy(fitting, (probe) => probe.family)) {
        const failed = await family.failing(own, runner, this.subject.background);
        if (failed.length > 0) return failed;
      }
      return [];
    });
  }

  /** An input that was found late may catch all that an earlier one was kept for. */
  private async pruned(all: Catch[]): Promise<Catch[]> {
    let kept = all;
    for (const doubted of all.toReversed()) {
      const others = kept.filter((each) => each !== doubted);
      const moves: [Mutant, Probe][] = [];
      for (const mutant of doubted.mutants) {
        const [probe] = await this.failing(
          mutant,
          others.map((each) => each.probe),
        );
        if (!probe) break;
        moves.push([mutant, probe]);
      }
      if (moves.length < doubted.mutants.length) continue;
      for (const [mutant, probe] of moves) others.find((each) => each.probe === probe)?.mutants.push(mutant);
      kept = others;
    }
    return kept;
  }

  private async shrunk({ probe, mutants }: Catch): Promise<Catch> {
    const order = [...mutants];
    let checksLeft = this.subject.isSlow ? 2 * mutants.length + 12 : Number.POSITIVE_INFINITY;
    const catchesAll = async (candidates: Probe[]): Promise<Probe | undefined> => {
      const reaching = candidates.filter((one) => order.every((mutant) => this.affected(mutant, [one]).length > 0));
      if (reaching.length === 0) return undefined;
      let left = reaching;
      for (const mutant of checksLeft < order.length ? [] : [...order]) {
        checksLeft--;
        left = await this.failing(mutant, left);
        if (left.length > 0) continue;
        // The mutant that is hardest to catch is asked first.
        order.unshift(...order.splice(order.indexOf(mutant), 1));
        return undefined;
      }
      return left === reaching ? undefined : left[0];
    };
    const simplest = await probe.family.shrink(probe, async (candidates) => {
      for (const batch of probe.family.isPacked ? [candidates] : candidates.map((one) => [one])) {
        const found = batch.length > 0 && (await catchesAll(batch));
        if (found) return found;
      }
      return undefined;
    });
    return { probe: simplest, mutants };
  }
}
