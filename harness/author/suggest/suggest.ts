/** The cases that a spec lacks. */
import type { Grader } from '../../core/grade/grader.js';
import type { Submission } from '../../core/model/submission.js';
import { UsageError } from '../../core/support/errors.js';
import { groupBy } from '../../core/support/lists.js';
import { didYouMean } from '../../core/support/suggest.js';
import { allMutants, type Mutant } from '../audit/audit.js';
import { corners, type Offer, offersOf } from './edges.js';
import { familiesOf, type PassedOver } from './families.js';
import type { Crash, Family, Probe } from './family.js';
import { kinds, standingOf } from './features.js';
import { Hunt, triesFor } from './hunt.js';
import { givenIn, namesOf } from './show.js';
import type { Subject } from './subject.js';
import { type NewCase, withUniqueNames } from './write.js';

export interface Search {
  seed: number;
  /** How many like inputs are made for each family. */
  inputs: number;
  /** The words of `--accept`. */
  accepted: string[];
  /** Told of each stage as it begins. What it gives is called as each of the stage's `total` parts ends. */
  onStage(title: string, total: number): () => void;
}

export interface Suggestion extends NewCase {
  mutants: Mutant[];
}

export interface Suggested {
  families: { family: Family; like: number; edges: number }[];
  passedOver: PassedOver[];
  /** How many mutants compile, and how many of those the written cases catch. */
  mutants: number;
  caught: number;
  cases: Suggestion[];
  /** Those that are not accepted. */
  offers: Offer[];
  /** How many mutants only they would catch. */
  waiting: number;
  crashes: (Crash & { message: string })[];
  survivors: Mutant[];
}

/** `solution` is the assignment's own, with all its programs. */
export async function suggest(grader: Grader, solution: Submission, search: Search): Promise<Suggested> {
  const { seed, inputs, accepted } = search;
  const mutants = await allMutants(grader.assignment, solution);
  const { subjects, families, passedOver } = await familiesOf(grader);
  const onFamily = search.onStage(
    `Making up to ${2 * inputs} inputs for each call or dialogue, from seed ${seed}`,
    families.length,
  );
  const probes = new Map<Family, Probe[]>();
  for (const family of families) {
    const isCostly = family.subject.isSlow && !family.isPacked;
    const [like, atEdges] = isCostly ? [Math.ceil(inputs / 2), Math.ceil(inputs / 8)] : [inputs, inputs];
    probes.set(family, await family.probes(seed, like, atEdges));
    onFamily();
  }
  refuseUnknown(accepted, probes);

  const result: Suggested = {
    families: [],
    passedOver,
    mutants: 0,
    caught: 0,
    cases: [],
    offers: [],
    waiting: 0,
    crashes: [],
    survivors: [],
  };
  const found: { probe: Probe; mutants: Mutant[]; says?: string }[] = [];
  for (const subject of subjects) {
    const own = families.filter((family) => family.subject === subject);
    const its = mutants.filter(({ file }) => ownerOf(file, subjects) === subject);
    const all = own.flatMap((family) => probes.get(family) ?? []);
    const tries = own.every(({ isPacked }) => isPacked)
      ? all.length
      : Math.min(all.length, Math.ceil(1.5 * triesFor(subject, inputs)));
    const hunted = await new Hunt(grader, subject, its, all, own, search).run({
      onMutant: search.onStage(
        `Trying ${its.length} mutants on the cases, and each survivor on up to ${tries} inputs`,
        its.length,
      ),
      onShrinking: (count) => (count > 0 ? search.onStage('Shrinking', count) : () => {}),
    });
    result.mutants += hunted.valid;
    result.caught += hunted.caught;
    result.survivors.push(...hunted.survivors);
    result.waiting += hunted.waiting.flatMap((each) => each.mutants).length;
    for (const family of own) {
      const isOwn = ({ probe }: { probe: Probe }): boolean => probe.family === family;
      const [made, catches] = [probes.get(family) ?? [], hunted.catches.filter(isOwn)];
      const offers = await offersOf(
        family,
        made,
        catches.map(({ probe }) => probe),
        hunted.waiting.filter(isOwn),
        accepted,
      );
      found.push(
        ...catches,
        ...offers.filter(({ isAccepted }) => isAccepted).map(({ probe, says }) => ({ probe, says, mutants: [] })),
      );
      result.offers.push(...offers.filter(({ isAccepted }) => !isAccepted));
      result.crashes.push(...(await crashesOf(family, families)));
      const like = made.filter(({ edges }) => edges.length === 0).length;
      result.families.push({ family, like, edges: made.length - like });
    }
  }
  const taken = new Set<string>();
  result.cases = withUniqueNames(
    found.map(({ probe, mutants: caught, says }, index) => {
      const hidden = index % 3 === 1;
      const names = says ? [says] : namesOf(probe, hidden);
      const name = names.find((other) => !taken.has(other)) ?? (names[0] as string);
      taken.add(name);
      return { probe, mutants: caught, hidden, name };
    }),
  );
  return result;
}

/** Of several programs, the one whose cases a file's mutants are tried on. */
const ownerOf = (file: string, subjects: Subject[]): Subject | undefined =>
  subjects.find(({ solution }) => solution?.program.main === file) ??
  subjects.find(({ files }) => files.some(({ path }) => path === file));

function refuseUnknown(accepted: string[], probes: Map<Family, Probe[]>): void {
  const ids = [...probes].flatMap(([family, own]) =>
    [...family.written, ...own].flatMap(({ edges }) => edges.map(({ id }) => id)),
  );
  const known = ['all', corners, ...kinds.filter((kind) => ['edge', 'far'].includes(standingOf(kind))), ...ids];
  const odd = accepted.find((word) => !known.includes(word));
  if (odd !== undefined)
    throw new UsageError(`There is no edge "${odd}".${didYouMean(odd, known)} Without --accept, the edges are listed.`);
}

/** The simplest input for each way of failing. An exception that a case expects of the same function is none. */
async function crashesOf(family: Family, all: Family[]): Promise<Suggested['crashes']> {
  const expected = all
    .filter(({ title }) => title === family.title)
    .flatMap(({ model }) => model.script.stages.map(({ raises }) => raises?.error));
  const wayOf = ({ fault }: Crash): string =>
    fault.kind === 'crash' ? `${fault.error} ${fault.frames.at(-1)?.line}` : fault.kind;
  const crashes = family.crashes.filter(({ fault }) => fault.kind !== 'crash' || !expected.includes(fault.error));
  const confirmed: Suggested['crashes'] = [];
  for (const alike of groupBy(crashes, wayOf).values()) {
    const [crash] = alike.sort((a, b) => a.edges.length - b.edges.length || givenIn(a).length - givenIn(b).length) as [
      Crash,
    ];
    const message = await family.confirm(crash);
    if (message) confirmed.push({ ...crash, message });
  }
  return confirmed;
}
