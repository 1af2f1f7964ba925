/** Making an input costs far less than running it. So many are made, and those worth running are chosen. */
import type { Recording } from '../../core/model/recording.js';
import type { Difference } from './likeness.js';

const madeForEach = 10;
const mostAtEdge = { alone: 8, together: 2 };

/** Up to `count` that are like the examples, and up to `atEdges` at their edges, though each edge gets one. */
export function chosenFrom<T>(
  count: number,
  atEdges: number,
  make: (index: number, strays: boolean) => { candidate: T; difference: Difference },
): T[] {
  const seen = new Set<string>();
  const cornersSeen = new Set<string>();
  const counts = new Map<string, number>();
  const chosen: { candidate: T; ids: string[]; rank: number }[] = [];
  for (const strays of [false, true]) {
    for (let index = 0; index < madeForEach * count; index++) {
      const { candidate, difference } = make(index, strays);
      const { barred, edges, corners } = difference;
      const key = JSON.stringify(candidate, (name, value) => (name === 'items' ? undefined : value));
      if (barred.length > 0 || edges.length > 3 || seen.has(key)) continue;
      const ids = [...new Set(edges.map(({ id }) => id))].sort();
      const taken = counts.get(String(ids)) ?? 0;
      const room = ids.length === 0 ? count : ids.length === 1 ? mostAtEdge.alone : mostAtEdge.together;
      const newCorners = corners.map((corner) => `${ids} ${corner.key}`).filter((corner) => !cornersSeen.has(corner));
      if (taken >= room && (newCorners.length === 0 || ids.length > 1)) continue;
      seen.add(key);
      counts.set(String(ids), taken + 1);
      for (const corner of newCorners) cornersSeen.add(corner);
      // Each edge gets its first input before any gets a second.
      chosen.push({
        candidate,
        ids,
        rank: ids.length === 0 ? 0 : 1 + 3 * (ids.length - 1) + (newCorners.length > 0 ? Math.min(taken, 2) : taken),
      });
    }
  }
  const like = chosen.filter(({ rank }) => rank === 0);
  const others = chosen.filter(({ rank }) => rank > 0).sort((a, b) => a.rank - b.rank);
  const firsts = new Map(others.toReversed().flatMap((each) => each.ids.map((id) => [id, each] as const)));
  return [...new Set([...like, ...others.slice(0, atEdges), ...firsts.values()])].map(({ candidate }) => candidate);
}

const mostHangs = { ofMark: 2, inAll: 30 };

/** Each hang takes a whole time limit. A mark is an edge or the value of one argument, and one that always hangs is avoided. */
export class Hangs {
  private count = 0;
  private readonly hung = new Map<string, number>();
  private readonly ended = new Set<string>();

  note(marks: string[], { ending, trace }: Recording): void {
    const hangs = ending.kind === 'limit' || trace?.cut;
    if (hangs) this.count++;
    for (const mark of marks) {
      if (hangs) this.hung.set(mark, (this.hung.get(mark) ?? 0) + 1);
      else this.ended.add(mark);
    }
  }

  areLikely(marks: string[]): boolean {
    const alwaysHangs = (mark: string): boolean =>
      !this.ended.has(mark) && (this.hung.get(mark) ?? 0) >= mostHangs.ofMark;
    return this.count >= mostHangs.inAll || marks.some(alwaysHangs);
  }
}
