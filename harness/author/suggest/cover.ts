import type { Probe } from './family.js';

export const sizeOf = ({ values }: Probe): number => JSON.stringify(values).length;

/** A few probes that together have every target, each with those that it is kept for. The one with most comes first. */
export async function coverOf<Target>(
  targets: Map<Probe, Set<Target>>,
  isFair: (probe: Probe) => Promise<boolean>,
  costOf = sizeOf,
): Promise<[Probe, Target[]][]> {
  const cover: [Probe, Target[]][] = [];
  let left = [...targets].map(([probe, own]): [Probe, Target[]] => [probe, [...own]]);
  while (left.length > 0) {
    left.sort(
      ([a, own], [b, others]) => others.length - own.length || a.edges.length - b.edges.length || costOf(a) - costOf(b),
    );
    const [probe, own] = left.shift() as [Probe, Target[]];
    if (own.length === 0) break;
    if (!(await isFair(probe))) continue;
    cover.push([probe, own]);
    left = left.map(([other, its]) => [other, its.filter((target) => !own.includes(target))]);
  }
  return cover;
}
