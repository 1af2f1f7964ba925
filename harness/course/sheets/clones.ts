import { groupBy } from '../../core/support/lists.js';
import type { IdKind } from '../intake/layout.js';

/**
 * A cloned repository is named for the assignment and then the login, and both may hold dashes. The class shows where
 * the login begins: after the start that leaves the most known logins. Gives the login of each name that has one.
 */
export function loginsOfClones(
  names: string[],
  lookUp: (login: string) => { kind: IdKind | undefined }[],
): Map<string, string> {
  const splitsOf = (name: string): { name: string; start: string; login: string }[] =>
    [...name.matchAll(/-/g)].map(({ index }) => ({ name, start: name.slice(0, index), login: name.slice(index + 1) }));
  // The number in student-01 is not thereby a student's id.
  const isKnown = ({ login }: { login: string }): boolean =>
    lookUp(login).some(({ kind }) => kind === 'login' || /\p{L}/u.test(login));
  const byStart = groupBy(names.flatMap(splitsOf), ({ start }) => start);
  const votes = new Map([...byStart].map(([start, splits]) => [start, splits.filter(isKnown).length]));
  const votesFor = ({ start }: { start: string }): number => votes.get(start) ?? 0;
  return new Map(
    names.flatMap((name) => {
      const splits = splitsOf(name);
      // What no classmate's name shares is part of the login.
      const shared = splits.filter(({ start }) => Number(byStart.get(start)?.length) > 1);
      const [best] = (shared.length > 0 ? shared : splits).toSorted((a, b) => votesFor(b) - votesFor(a));
      return best && votesFor(best) > 0 ? [[name, best.login] as const] : [];
    }),
  );
}
