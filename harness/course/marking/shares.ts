/** Who marks whom, and how far each has got. */
import { sum } from '../../core/grade/score.js';
import { digest } from '../../host/system/cache.js';
import type { EntryOf } from './entries.js';
import type { Progress, Rubric, StudentToMark } from './shapes.js';

export const isMarked = ({ steps }: StudentToMark): boolean => steps.every(({ score }) => score !== null);

/**
 * A student stays with whoever has marked them, or begun to. The others go to whoever has the fewest left to do, in an
 * order that has nothing to do with their names.
 */
export function shareOut(students: StudentToMark[], markers: string[]): [string, string][] {
  const loads = markers.map((name) => ({ name, left: 0 }));
  const markerOf = ({ steps }: StudentToMark): string | undefined =>
    steps.flatMap(({ marks }) => marks).find(({ by }) => markers.includes(by))?.by;
  const ordered = students
    .map((student) => ({ student, marker: markerOf(student), key: digest(student.id) }))
    .sort((a, b) => Number(!a.marker) - Number(!b.marker) || (a.key < b.key ? -1 : 1));
  return ordered.flatMap(({ student, marker }): [string, string][] => {
    if (!marker && isMarked(student)) return [];
    const load = loads.find(({ name }) => name === marker) ?? loads.toSorted((a, b) => a.left - b.left)[0];
    if (load && !isMarked(student)) load.left++;
    return load ? [[student.id, load.name]] : [];
  });
}

/** Whoever hands in after the class was shared out gets a marker by their id, so every copy agrees and nobody else moves. */
export function sharesIn(shares: EntryOf<'shares'> | undefined): (student: string) => string | undefined {
  const { markers = [], students = [] } = shares ?? {};
  const given = new Map(students);
  return (id) => given.get(id) ?? markers[Number.parseInt(digest(id).slice(0, 8), 16) % markers.length];
}

export function progressOf(students: StudentToMark[], rubrics: Rubric[], markers: string[]): Progress {
  const stepOf = (name: string, { id, items }: Rubric): Progress['markers'][number]['steps'][number] => {
    const marks = students.flatMap(
      ({ steps }) => steps.find((step) => step.id === id)?.marks.findLast(({ by }) => by === name) ?? [],
    );
    return {
      id,
      marked: marks.length,
      mean: marks.length > 0 ? Math.round((100 * sum(marks.map(({ score }) => score))) / marks.length) / 100 : null,
      uses: items.map((item) => ({
        item: item.id,
        count: marks.filter((mark) => mark.items.includes(item.id)).length,
      })),
    };
  };
  return {
    total: students.length,
    marked: students.filter(isMarked).length,
    markers: markers.map((name) => {
      const share = students.filter(({ marker }) => marker === name);
      return {
        name,
        share: share.length,
        left: share.filter((student) => !isMarked(student)).length,
        steps: rubrics.map((rubric) => stepOf(name, rubric)),
      };
    }),
  };
}
