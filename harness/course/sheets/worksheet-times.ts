/** Moodle's download has no times. Its grading worksheet has each student's latest. */
import type { Person, Student } from '../intake/layout.js';
import { latestOf } from '../time/clock.js';
import { readTime } from '../time/typed.js';
import { matchStudents } from './matching.js';

export interface SiteTime {
  time: string | undefined;
  late: true | undefined;
}

export function worksheetTimes(
  students: Student[],
  lists: Person[][],
  zone: string,
): { times: Map<string, SiteTime>; remarks: string[] } {
  const fromMoodle = students.filter(({ kind }) => kind === 'moodle');
  const times = new Map<string, SiteTime>();
  const remarks: string[] = [];
  for (const people of lists.filter((list) => list.some(({ handedIn }) => handedIn))) {
    for (const [{ id }, { rows }] of matchStudents(fromMoodle, people)) {
      const cells = rows.flatMap(({ handedIn }) => handedIn ?? []);
      const readings = cells.map(({ text, line }) => ({ text, line, ...readTime(text) }));
      const time = latestOf([times.get(id)?.time, ...readings.map((reading) => reading.time)], zone);
      if (cells.length > 0) times.set(id, { time, late: cells.some(({ isLate }) => isLate) || undefined });
      for (const { text, line, problem } of readings)
        if (problem) remarks.push(`The time "${text}" on line ${line} of the worksheet was not taken. ${problem}`);
    }
  }
  return { times, remarks: [...new Set(remarks)] };
}
