/** The inputs beyond the examples, and the corners within them, which only the author can say are worth a case. */

import { coverOf, sizeOf } from './cover.js';
import type { Family, Probe } from './family.js';
import { type Feature, kinds } from './features.js';
import type { Catch } from './hunt.js';
import { showProbe } from './show.js';

/** The word of `--accept` for all corners. */
export const corners = 'corners';

export interface Offer {
  /** What `--accept` takes: the edge, and any other that its input needs. */
  id: string;
  says: string;
  probe: Probe;
  /** How many mutants it takes this edge to catch. */
  catches: number;
  isAccepted: boolean;
}

const byKind = (a: Feature, b: Feature): number => kinds.indexOf(a.kind) - kinds.indexOf(b.kind);
const isNear = ({ edges }: Probe): boolean => edges.every(({ standing }) => standing === 'edge');

const idsOf = ({ edges }: Probe): string[] => [...new Set(edges.map(({ id }) => id))];
/** No mutant vouches for an offer, and more can go wrong with a fuller answer. */
const fullness = (probe: Probe): number => showProbe(probe).gives.length;

/** An offer for each edge and corner that neither a case nor one of `chosen` has. */
export async function offersOf(
  family: Family,
  probes: Probe[],
  chosen: Probe[],
  waiting: Catch[],
  accepted: string[],
): Promise<Offer[]> {
  const had = [...family.written, ...chosen];
  const isUsable = (probe: Probe): boolean => family.isUsable(probe, accepted);
  const near = probes.filter(isNear).sort((a, b) => sizeOf(a) - fullness(a) - (sizeOf(b) - fullness(b)));
  const all = [...waiting.map(({ probe }) => probe), ...near];
  const offers: Offer[] = [];
  for (const id of new Set(
    all
      .flatMap((probe) => probe.edges)
      .sort(byKind)
      .map((edge) => edge.id),
  )) {
    const has = (probe: Probe): boolean => idsOf(probe).includes(id);
    const catches = waiting.filter(({ probe }) => has(probe)).flatMap(({ mutants }) => mutants).length;
    const distance = (probe: Probe): number => idsOf(probe).length + (isUsable(probe) ? 0 : 9);
    for (const probe of all.filter(has).sort((a, b) => distance(a) - distance(b))) {
      // One edge can hide another: with an empty list, a count of 0 shows nothing.
      if (had.some((other) => has(other) && idsOf(other).length <= idsOf(probe).length)) break;
      if (!(await family.isFair(probe))) continue;
      const { says } = probe.edges.find((edge) => edge.id === id) as Feature;
      const needed = probe.edges.filter((edge) => !family.isUsable({ edges: [edge] }, accepted)).map((edge) => edge.id);
      offers.push({ id: [...new Set([id, ...needed])].join(), says, probe, catches, isAccepted: isUsable(probe) });
      if (isUsable(probe)) had.push(probe);
      break;
    }
  }

  const covered = new Set(had.flatMap((probe) => probe.corners.map(({ key }) => key)));
  const lacking = (probe: Probe): Set<string> =>
    new Set(probe.corners.map(({ key }) => key).filter((key) => !covered.has(key)));
  const targets = new Map(near.filter(isUsable).map((probe) => [probe, lacking(probe)]));
  const isAccepted = accepted.includes(corners) || accepted.includes('all');
  for (const [probe, keys] of await coverOf(
    targets,
    (own) => family.isFair(own),
    (own) => -fullness(own),
  )) {
    const [{ says }] = probe.corners.filter(({ key }) => keys.includes(key)).sort(byKind) as [Feature];
    offers.push({ id: corners, says, probe, catches: 0, isAccepted });
  }
  return offers;
}
