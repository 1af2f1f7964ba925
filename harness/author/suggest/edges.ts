/** The inputs beyond the examples, and the corners within them, which only the author can say are worth a case. */
import { groupBy } from '../../core/support/lists.js';
import { coverOf, sizeOf } from './cover.js';
import type { Family, Probe } from './family.js';
import { type Feature, kinds } from './features.js';
import type { Catch } from './hunt.js';
import { showProbe } from './show.js';

/** The word of `--accept` for all corners. */
export const corners = 'corners';

export interface Offer {
  /** What `--accept` takes. */
  id: string;
  says: string;
  probe: Probe;
  /** How many mutants it takes this edge to catch. */
  catches: number;
  isAccepted: boolean;
}

const byKind = (a: Feature, b: Feature): number => kinds.indexOf(a.kind) - kinds.indexOf(b.kind);
const isNear = ({ edges }: Probe): boolean => edges.every(({ standing }) => standing === 'edge');

/** An offer for each edge and corner that neither a case nor one of `chosen` has. */
export async function offersOf(
  family: Family,
  probes: Probe[],
  chosen: Probe[],
  waiting: Catch[],
  accepted: string[],
): Promise<Offer[]> {
  const had = new Set(family.shown);
  const take = (probe: Probe): void => {
    for (const { id } of probe.edges) had.add(id);
    for (const { key } of probe.corners) had.add(key);
  };
  chosen.forEach(take);
  const offers: Offer[] = [];
  const edges = [...probes.filter(isNear), ...waiting.map(({ probe }) => probe)].flatMap((probe) => probe.edges);
  for (const [id, [edge]] of groupBy(edges.sort(byKind), (each) => each.id)) {
    if (had.has(id) || !edge) continue;
    const has = (probe: Probe): boolean => probe.edges.some((own) => own.id === id);
    const catches = waiting.filter(({ probe }) => has(probe));
    const distance = (probe: Probe): number =>
      new Set(probe.edges.map((own) => own.id)).size + (family.isUsable(probe, accepted) ? 0 : 9);
    const candidates = [
      ...catches.map(({ probe }) => probe),
      ...probes.filter((probe) => has(probe) && isNear(probe)).sort((a, b) => sizeOf(a) - sizeOf(b)),
    ];
    for (const probe of candidates.sort((a, b) => distance(a) - distance(b))) {
      if (!(await family.isFair(probe))) continue;
      const isAccepted = family.isUsable(probe, accepted);
      const { says } = probe.edges.find((own) => own.id === id) as Feature;
      offers.push({ id, says, probe, catches: catches.flatMap(({ mutants }) => mutants).length, isAccepted });
      if (isAccepted) take(probe);
      break;
    }
  }

  const usable = probes.filter((probe) => isNear(probe) && family.isUsable(probe, accepted));
  const lacking = (probe: Probe): Set<string> =>
    new Set(probe.corners.map(({ key }) => key).filter((key) => !had.has(key)));
  const cover = await coverOf(
    new Map(usable.map((probe) => [probe, lacking(probe)])),
    (probe) => family.isFair(probe),
    // No mutant vouches for these, and more can go wrong with a fuller answer.
    (probe) => -showProbe(probe).gives.length,
  );
  for (const [probe, keys] of cover) {
    const [{ says }] = probe.corners.filter(({ key }) => keys.includes(key)).sort(byKind) as [Feature];
    offers.push({
      id: corners,
      says,
      probe,
      catches: 0,
      isAccepted: accepted.includes(corners) || accepted.includes('all'),
    });
  }
  return offers;
}
