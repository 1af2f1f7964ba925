import type { Claim, Layout } from '../layout.js';

/** The user's and the assignment's numbers, the name and the time: as a folder, or before the file's name. */
const pattern = /^(?<id>\d+)-\d+ - (?<name>[^/]+?) ?- (?<when>(?:(?!- )[^/])*?\b20\d\d\b[^/]*?)(?:\/| - )(?<rest>.*)$/s;
const clock = String.raw`,? (?<hour>\d\d?)[:_.]?(?<minute>\d\d)(?:\s?(?<half>[AP]M))?$`;
const dates = [
  String.raw`(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?),? (?<year>\d{4})`,
  String.raw`(?<day>\d\d?) (?<month>[a-z]{3})[a-z]*\.?,? (?<year>\d{4})`,
].map((date) => new RegExp(`^${date}${clock}`, 'i'));
const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** Such as "Mar 2, 2031 915 AM". Undefined for a date in another language. */
function isoTime(when: string): string | undefined {
  const {
    year,
    month = '',
    day,
    hour,
    minute,
    half,
  } = dates.map((date) => date.exec(when)).find(Boolean)?.groups ?? {};
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const two = (part: unknown): string => String(part).padStart(2, '0');
  const time = `${year}-${two(months.indexOf(month.toLowerCase()) + 1)}-${two(day)}T${two(hours)}:${minute}:00`;
  return year && !Number.isNaN(Date.parse(time)) ? time : undefined;
}

function claim(path: string): Claim | undefined {
  const { id, name = '', when = '', rest = '' } = pattern.exec(path)?.groups ?? {};
  if (!id) return undefined;
  // Some schools put the student number beside the name.
  const student = { id, kind: 'brightspace', name: name.replace(/^[A-Z]*\d+ - | - [A-Z]*\d+$/i, '') } as const;
  return { students: [student], path: rest, attempt: { label: when, time: isoTime(when) } };
}

export const brightspace: Layout = { title: 'a Brightspace download', open: async () => claim };
