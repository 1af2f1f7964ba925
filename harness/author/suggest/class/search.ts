/** Looks for inputs on which students with full marks differ from the reference. */
import pLimit from 'p-limit';
import type { Grader } from '../../../core/grade/grader.js';
import { isClean, lastRun } from '../../../core/grade/verdict.js';
import type { Recording } from '../../../core/model/recording.js';
import { UsageError } from '../../../core/support/errors.js';
import { groupBy } from '../../../core/support/lists.js';
import { plural } from '../../../core/support/text.js';
import type { GradedClass } from '../../../course/decisions/graded-class.js';
import { coverOf } from '../cover.js';
import { familiesOf, type PassedOver } from '../families.js';
import type { Family, Probe } from '../family.js';
import type { Search } from '../suggest.js';
import { type Candidate, candidatesIn } from './students.js';
import { Trial } from './trial.js';

export interface Difference {
  probe: Probe;
  /**
   * `like`: it is like the examples, or at an accepted edge. `edge`: it goes beyond them.
   * `disputed`: most of the class differs, so the handout or the solution may be at fault.
   */
  standing: 'like' | 'edge' | 'disputed';
  students: { id: string; recording: Recording }[];
  /** How many have full marks in its step. */
  of: number;
}

export interface ClassSearch {
  searched: number;
  differences: Difference[];
  passedOver: PassedOver[];
  /** Work that could not be run, and why. */
  skipped: { id: string; reason: string }[];
  tried: { family: Family; like: number; edges: number }[];
}

/** The probes of one family that are searched together: those like the examples, or those at an edge. */
interface Pool {
  family: Family;
  probes: Probe[];
  isEdge: boolean;
  failures: Map<Candidate, Probe[]>;
}

/** A run that has a process of its own costs far more than one of many calls. */
const shareIfUnpacked = 1 / 4;
const mostShrunk = 12;
const isMost = (count: number, of: number): boolean => count > 1 && 2 * count > of;

async function poolsOf(family: Family, { seed, inputs, accepted }: Search): Promise<Pool[]> {
  const probes = await family.probes(seed, family.isPacked ? inputs : Math.ceil(inputs * shareIfUnpacked));
  const usable = probes.filter((probe) => family.isUsable(probe, accepted));
  // An unsorted list, where every example is sorted, is no edge: it is another exercise.
  const edges = probes.filter(
    (probe) => !usable.includes(probe) && probe.edges.length === 1 && probe.edges[0]?.standing === 'edge',
  );
  return [usable, edges].map((own) => ({ family, probes: own, isEdge: own === edges, failures: new Map() }));
}

class Searcher {
  readonly skipped = new Map<string, string>();

  constructor(
    readonly candidates: Candidate[],
    private readonly search: Search,
    private readonly jobs: number,
  ) {}

  countFor(family: Family): number {
    return this.candidates.filter(({ id, families }) => families.includes(family) && !this.skipped.has(id)).length;
  }

  /** Opens each student's program once, for all the items that are about it. */
  async overClass<T extends { family: Family }>(
    title: string,
    items: T[],
    use: (item: T, trial: Trial, candidate: Candidate) => Promise<void>,
  ): Promise<void> {
    const advance = this.search.onStage(title, this.candidates.length);
    await pLimit(this.jobs).map(this.candidates, async (candidate) => {
      const own = items.filter(({ family }) => candidate.families.includes(family));
      try {
        for (const some of groupBy(own, ({ family }) => family.step.program).values())
          await candidate.withWork((some[0] as T).family, async (work) => {
            const trial = new Trial(work);
            for (const item of some) await use(item, trial, candidate);
          });
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        this.skipped.set(candidate.id, error.message);
      }
      advance();
    });
  }

  /** A few small probes that together show each student who differs. An edge is not needed for those in `shown`. */
  async witnesses({ family, failures, isEdge }: Pool, shown: Set<Candidate>): Promise<Probe[]> {
    const byProbe = new Map<Probe, Set<Candidate>>();
    for (const [candidate, probes] of failures)
      for (const probe of probes) byProbe.set(probe, (byProbe.get(probe) ?? new Set()).add(candidate));
    const isDisputed = ([, own]: [Probe, Set<Candidate>]): boolean => isMost(own.size, this.countFor(family));
    // What most of the class does must not hide what only some do, nor one edge another.
    const kinds = groupBy([...byProbe], (entry) => `${isDisputed(entry)} ${isEdge && entry[0].edges[0]?.id}`);
    const chosen: Probe[] = [];
    const found: Candidate[] = [];
    for (const entries of kinds.values()) {
      const targets = entries.map(
        ([probe, own]) => [probe, new Set([...own].filter((each) => !shown.has(each)))] as const,
      );
      const cover = await coverOf(new Map(targets), (probe) => family.isFair(probe));
      const kept = entries.some(isDisputed) ? cover.slice(0, 1) : cover;
      if (!isEdge && kept === cover) for (const [, students] of cover) for (const each of students) found.push(each);
      for (const [index, [probe, students]] of kept.entries())
        chosen.push(probe, ...(index < mostShrunk ? await this.shrunk(probe, students) : []));
    }
    for (const each of found) shown.add(each);
    // A student who fails these only among other calls still has a failure that is certain.
    const certain = [...failures.values()].flatMap(([first]) => (isEdge ? [] : (first ?? [])));
    return [...chosen, ...certain.filter((probe) => byProbe.get(probe)?.size === 1 && !chosen.includes(probe))];
  }

  /** Students who share a large input may have different mistakes, so it is shrunk for each who passes those so far. */
  private async shrunk(probe: Probe, students: Candidate[]): Promise<Probe[]> {
    const small: Probe[] = [];
    for (const candidate of students.slice(0, mostShrunk))
      await candidate.withWork(probe.family, async (work) => {
        const trial = new Trial(work);
        const firstIn = async (probes: Probe[]): Promise<Probe | undefined> => (await trial.failures(probes, 1))[0];
        if ((await firstIn(small)) || !(await firstIn([probe])) || trial.hangs) return;
        small.push(await probe.family.shrink(probe, firstIn));
      });
    return small;
  }
}

export async function searchClass(
  grader: Grader,
  graded: GradedClass,
  search: Search,
  jobs: number,
): Promise<ClassSearch> {
  const { families: all, passedOver } = await familiesOf(grader);
  const searcher = new Searcher(candidatesIn(graded, grader, all), search, jobs);
  const families = all.filter((family) => searcher.countFor(family) > 0);
  const onFamily = search.onStage(`Making inputs, from seed ${search.seed}`, families.length);
  const pools: Pool[] = [];
  for (const family of families) pools.push(...(await poolsOf(family, search).finally(onFamily)));

  const inputs = plural(pools.flatMap(({ probes }) => probes).length, 'input');
  const students = plural(searcher.candidates.length, 'student');
  const byFamily = [...groupBy(pools, ({ family }) => family)].map(([family, own]) => ({ family, own }));
  await searcher.overClass(
    `Trying up to ${inputs} on each of ${students}`,
    byFamily,
    async ({ family, own }, trial, candidate) => {
      // Most programs are right, and one process shows that.
      if (family.isPacked && (await trial.passesAll(own.flatMap(({ probes }) => probes)))) return;
      for (const pool of own) {
        const failed = await trial.failures(pool.probes);
        if (failed.length > 0) pool.failures.set(candidate, failed);
      }
    },
  );

  const fruitful = pools.filter(({ failures }) => failures.size > 0);
  const differences: Difference[] = [];
  if (fruitful.length > 0) {
    const onPool = search.onStage('Shrinking', fruitful.length);
    const finalists: Pool[] = [];
    for (const own of groupBy(fruitful, ({ family }) => family).values()) {
      const shown = new Set<Candidate>();
      for (const pool of own)
        finalists.push({ ...pool, probes: await searcher.witnesses(pool, shown).finally(onPool) });
    }
    differences.push(...(await counted(finalists, searcher, search)));
  }
  const sizeOf = (family: Family, isEdge: boolean): number =>
    pools.find((pool) => pool.family === family && pool.isEdge === isEdge)?.probes.length ?? 0;
  return {
    searched: searcher.candidates.length - searcher.skipped.size,
    differences,
    passedOver,
    skipped: [...searcher.skipped].map(([id, reason]) => ({ id, reason })),
    tried: families.map((family) => ({ family, like: sizeOf(family, false), edges: sizeOf(family, true) })),
  };
}

/** Grades the whole class on the finalists, and keeps the fewest that show everyone. */
async function counted(finalists: Pool[], searcher: Searcher, { accepted }: Search): Promise<Difference[]> {
  const byFamily = [...groupBy(finalists, ({ family }) => family)].map(([family, own]) => ({
    family,
    probes: [
      ...new Map(own.flatMap(({ probes }) => probes).map((p) => [JSON.stringify([p.values, p.draws]), p])).values(),
    ],
  }));
  const failing = new Map<Probe, Map<Candidate, Recording>>();
  await searcher.overClass('Counting who differs', byFamily, async ({ probes }, trial, candidate) => {
    for (const probe of await trial.suspects(probes)) {
      const verdict = await trial.verdictOn(probe);
      if (!isClean(verdict))
        failing.set(probe, (failing.get(probe) ?? new Map()).set(candidate, lastRun(verdict).recording));
    }
  });
  const all = byFamily.flatMap(({ family, probes }) =>
    probes.map((probe): Difference => {
      const students = searcher.candidates.flatMap((candidate) => {
        const recording = failing.get(probe)?.get(candidate);
        return recording ? [{ id: candidate.id, recording }] : [];
      });
      const of = searcher.countFor(family);
      const standing = isMost(students.length, of) ? 'disputed' : family.isUsable(probe, accepted) ? 'like' : 'edge';
      return { probe, standing, students, of };
    }),
  );
  const kept: Difference[] = [];
  for (const own of groupBy(all, ({ probe }) => probe.family).values()) {
    const shown = new Set(
      own.flatMap(({ standing, students }) => (standing === 'like' ? students.map(({ id }) => id) : [])),
    );
    const kindOf = ({ probe, standing }: Difference): string =>
      standing === 'like' ? '' : `${standing} ${probe.edges[0]?.id}`;
    for (const alike of groupBy(own, kindOf).values()) {
      const newsIn = ({ standing, students }: Difference): Set<string> =>
        new Set(students.map(({ id }) => id).filter((id) => standing !== 'edge' || !shown.has(id)));
      const cover = await coverOf(new Map(alike.map((each) => [each.probe, newsIn(each)])), (probe) =>
        probe.family.isFair(probe),
      );
      kept.push(...cover.flatMap(([probe]) => alike.find((each) => each.probe === probe) ?? []));
    }
  }
  return kept;
}
