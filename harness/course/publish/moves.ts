/** Whose final score differs from the one that the sheets last showed, whatever the cause. */
import type { Standing } from '../decisions/standing.js';
import { contentsOf } from '../folder/disk.js';
import type { Store } from '../folder/store.js';
import { idsOf, type Student } from '../intake/layout.js';
import { rowsOfGrades } from '../sheets/grades.js';

export interface Final {
  student: Pick<Student, 'id' | 'name' | 'ownIds' | 'group'>;
  score: number | null;
}

export const finalOf = ({ member, score }: Standing): Final => ({ student: member.student, score });

export interface ScoreMove {
  id: string;
  name: string;
  from: number | null;
  to: number | null;
}

export const moveLine = ({ id, from, to }: ScoreMove): string => `${id}: ${from ?? 'no score'} → ${to ?? 'no score'}`;

/** Those who join or leave the class have not moved. A member with no row of their own has their group's score. */
export function movesBetween(before: Final[], after: Final[]): ScoreMove[] {
  const scoresIn = (finals: Final[]): Map<string | undefined, number | null> =>
    new Map(finals.map(({ student, score }) => [student.id, score]));
  const [old, now] = [scoresIn(before), scoresIn(after)];
  const scoreIn = (scores: typeof old, student: Final['student']): number | null | undefined =>
    scores.get([...idsOf(student), student.group].find((id) => scores.has(id)));
  const rejoined = before.filter(({ student }) => student.group && !now.has(student.id));
  return [...after, ...rejoined].flatMap(({ student }) => {
    const [from, to] = [scoreIn(old, student), scoreIn(now, student)];
    return from === undefined || to === undefined || from === to
      ? []
      : [{ id: student.id, name: student.name, from, to }];
  });
}

/** In a folder of 1.0.0 or 1.1.0, only the sheet has them. */
export function lastFinals(store: Store): Final[] | undefined {
  const kept = store.read<Final[]>('finals');
  const sheet = kept ? undefined : contentsOf(store.path('grades.csv'));
  if (!sheet) return kept;
  return [...rowsOfGrades(sheet)].map(([id, { name = '', score }]) => ({
    student: { id, name },
    score: score && !Number.isNaN(Number(score)) ? Number(score) : null,
  }));
}

export function keepFinals(store: Store, finals: Final[]): void {
  store.write(
    'finals',
    finals.map(({ student: { id, name, group }, score }) => ({ student: { id, name, group }, score })),
  );
}
