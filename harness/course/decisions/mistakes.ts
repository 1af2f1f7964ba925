/** The class's mistakes. One student's findings cannot always tell one mistake from two, and classmates' often can. */
import { groupSightings, mistakeFrom, type OwnMistake } from '../../core/grade/mistakes.js';
import { groupBy } from '../../core/support/lists.js';
import { type Seen, sightingsOf } from '../folder/worded.js';
import { type CaseName, type ClassWide, dropping, forgiving } from './class-wide.js';
import type { Decision } from './decision.js';
import type { Standing } from './standing.js';

/** A mistake as one student made it. */
export interface Share extends OwnMistake<Seen> {
  standing: Standing;
}

/** One mistake, with all who made it. The first share shows all of it. */
export interface Mistake extends Pick<OwnMistake, 'id' | 'signs'> {
  shares: [Share, ...Share[]];
}

const mistakesFrom = (shares: Share[]): Mistake[] =>
  [...groupBy(shares, ({ id }) => id)].map(([id, same]) => ({
    id,
    signs: (same[0] as Share).signs,
    shares: same as Mistake['shares'],
  }));

const isWithin = (part: Pick<Mistake, 'signs'>, { signs }: Pick<Mistake, 'signs'>): boolean =>
  part.signs.length < signs.length && part.signs.every((sign) => signs.includes(sign));

function partOf({ sightings, standing }: Share, signs: string[]): Share {
  const own = sightings.filter((seen) => seen.signs.some((sign) => signs.includes(sign)));
  return { ...mistakeFrom(signs, own), standing };
}

/**
 * A share is two mistakes where a classmate made one part alone, and the rest is another's whole mistake too, or
 * other lines of the same texts.
 */
function splitAll(shares: Share[]): Share[] {
  const known = mistakesFrom(shares).sort((a, b) => b.signs.length - a.signs.length);
  const byFirstSign = groupBy(known, ({ signs }) => signs[0]);
  const wholes = new Set(known.map(({ signs }) => signs.join()));
  const split = (share: Share): Share[] => {
    for (const part of share.signs.flatMap((sign) => byFirstSign.get(sign) ?? [])) {
      if (!isWithin(part, share)) continue;
      const rest = share.signs.filter((sign) => !part.signs.includes(sign));
      const isMixed = ({ signs }: Seen): boolean => new Set(signs.map((sign) => rest.includes(sign))).size > 1;
      if (wholes.has(rest.join()) || share.sightings.some(isMixed))
        return [part.signs, rest].flatMap((signs) => split(partOf(share, signs)));
    }
    return [share];
  };
  return shares.flatMap(split);
}

const caseOf = ({ step, item }: Seen): string => JSON.stringify([step.id, item.name]);

/** Whether some other mistake of the student's fails each case that would have shown the rest of `whole`. */
function isRestMasked({ signs, sightings, standing: { attempt } }: Share, whole: Mistake): boolean {
  const failed = new Set(
    (attempt ? sightingsOf(attempt.result) : []).filter(({ finding }) => !finding.slip).map(caseOf),
  );
  for (const seen of sightings) failed.delete(caseOf(seen));
  return whole.shares[0].sightings.every(
    (seen) => seen.signs.some((sign) => signs.includes(sign)) || failed.has(caseOf(seen)),
  );
}

/** What the class got wrong in steps with points, before any decision, the commonest first. */
export function mistakesOf(standings: Standing[]): Mistake[] {
  const shares = standings
    .filter(({ member }) => !member.student.group)
    .flatMap((standing) =>
      groupSightings(standing.attempt ? sightingsOf(standing.attempt.result) : []).map((own) => ({ ...own, standing })),
    );
  const found = mistakesFrom(splitAll(shares));
  const bySign = new Map<string, Mistake[]>();
  const parts = new Set<Mistake>();
  for (const mistake of found.toSorted(
    (a, b) => b.signs.length - a.signs.length || b.shares.length - a.shares.length,
  )) {
    const [whole] = (bySign.get(mistake.signs[0] as string) ?? [])
      .filter((other) => isWithin(mistake, other) && mistake.shares.every((share) => isRestMasked(share, other)))
      .sort((a, b) => b.shares.length - a.shares.length);
    whole?.shares.push(...mistake.shares);
    if (whole) parts.add(mistake);
    else for (const sign of mistake.signs) bySign.set(sign, [...(bySign.get(sign) ?? []), mistake]);
  }
  return found.filter((mistake) => !parts.has(mistake)).sort((a, b) => studentsOf(b).length - studentsOf(a).length);
}

export const studentsOf = ({ shares }: Mistake): string[] => [
  ...new Set(shares.map(({ standing }) => standing.member.student.id)),
];

/** The latest of the decisions that, between them, forgive or drop every case in which the mistake shows. */
export function settledBy({ signs, shares }: Mistake, decisions: Decision[]): ClassWide | undefined {
  const each = shares.flatMap(({ sightings }) =>
    sightings.map((seen) => {
      const own = { ...seen, signs: seen.signs.filter((sign) => signs.includes(sign)) };
      return (
        forgiving(seen, decisions)[0] ??
        forgiving(own, decisions)[0] ??
        dropping(decisions, seen.step.id, seen.item.name)
      );
    }),
  );
  const used = new Set<Decision | undefined>(each);
  return used.has(undefined) ? undefined : (decisions.findLast((decision) => used.has(decision)) as ClassWide);
}

/** The cases in which it costs each student points, though a waiver covers it or a part of it. */
export const stillCosting = ({ shares }: Mistake): { student: string; cases: CaseName[] }[] =>
  shares.flatMap(({ standing: { member, applied }, sightings }) => {
    const cases = Object.values(applied)
      .flat()
      .filter(({ step, name }) => sightings.some((seen) => seen.step.id === step && seen.item.name === name));
    return cases.length > 0 ? { student: member.student.id, cases } : [];
  });
