import { readTime } from '../../time/typed.js';
import type { Claim, Layout } from '../layout.js';

/** The user's and the assignment's numbers, the name and the time: as a folder, or before the file's name. */
const pattern = /^(?<id>\d+)-\d+ - (?<name>[^/]+?) ?- (?<when>(?:(?!- )[^/])*?\b20\d\d\b[^/]*?)(?:\/| - )(?<rest>.*)$/s;

/** Such as "Mar 2, 2031 915 AM". Undefined for a date in another language. */
const isoTime = (when: string): string | undefined => readTime(when).time?.replace(/T\d\d:\d\d$/, '$&:00');

function claim(path: string): Claim | undefined {
  const { id, name = '', when = '', rest = '' } = pattern.exec(path)?.groups ?? {};
  if (!id) return undefined;
  // Some schools put the student number beside the name.
  const student = { id, kind: 'brightspace', name: name.replace(/^[A-Z]*\d+ - | - [A-Z]*\d+$/i, '') } as const;
  return { students: [student], path: rest, attempt: { label: when, time: isoTime(when) } };
}

export const brightspace: Layout = { title: 'a Brightspace download', open: async () => claim };
