/** Reads a time as a person or a course site writes it. Nothing is guessed, and no zone of this machine is used. */
import { Temporal } from 'temporal-polyfill';
import { onClock, zoneNamed } from './clock.js';

export type Reading = { time: string; problem?: undefined } | { time?: undefined; problem: string };

export const timeAdvice = 'Give a time such as 2031-03-04 23:59 or "4 March 2031 11:59 PM", with the year in full.';

const months = 'january february march april may june july august september october november december'.split(' ');
const weekdays = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
/** Counts from 1. A name may be cut short after three letters. */
const numberAmong = (names: string[], word: string): number =>
  names.findIndex((name) => word.length >= 3 && name.startsWith(word.toLowerCase())) + 1;

const [year, day] = [String.raw`(?<year>\d{4})`, String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`];
const [digits, word, gap] = [String.raw`(?<month>\d\d?)`, '(?<month>[a-z]{3,9})', '[-/., ]+'];
/** Text may fit several of these, and is ambiguous if they give different days. */
const datePatterns = [
  [year, digits, day].join('[-/.] ?'),
  [day, digits, year].join('[-/.] ?'),
  [digits, day, year].join('[-/.] ?'),
  String.raw`${year}(?<month>\d\d)(?<day>\d\d)`,
  [year, word, day].join(gap),
  [`${day}(?: of)?`, word, year].join(gap),
  [word, day, year].join(gap),
].map((date) => new RegExp(String.raw`^(?<before>|.*\s)${date}(?<after>[T,.\s].*)?$`, 'i'));

const clockPattern =
  /^(?<hour>\d\d?)(?:[:._h]?(?<minute>\d\d)(?:[:.]?(?<second>\d\d(?:\.\d+)?))?)? ?(?:(?<half>[ap])\.?m\b\.?)? ?(?<zone>(?:[a-z+[-].*)?)$/i;

const two = (part: string | number): string => String(part).padStart(2, '0');

function attempt<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

/** What ends a time in ISO 8601, for a zone as it was written. */
function offsetOf(zone: string, local: string): string | undefined {
  if (/^(Z|UTC|GMT)$/i.test(zone)) return 'Z';
  const [, sign, hours, minutes = '00'] = /^(?:UTC|GMT)?([+-])(\d\d?)(?::?(\d\d))?$/i.exec(zone) ?? [];
  if (hours) return `${sign}${two(hours)}:${minutes}`;
  const named = zoneNamed(zone.replace(/^\[|\]$/g, ''));
  return named && onClock(local, named).offset;
}

/** A date alone means the end of that day. */
function withClock(date: string, text: string): string | undefined {
  if (!text) return `${date}T23:59:59`;
  const { hour, minute, second, half, zone } = clockPattern.exec(text.replace(/^noon/i, '12:00'))?.groups ?? {};
  const isMidday = /p/i.test(half ?? '');
  if (!hour || !(minute ?? half) || (half && !isMidday && Number(hour) > 12)) return undefined;
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (isMidday ? 12 : 0) : hour;
  const local = `${date}T${two(hours)}:${minute ?? '00'}${second ? `:${second}` : ''}`;
  const offset = zone ? offsetOf(zone, local) : '';
  return offset === undefined ? undefined : onClock(local + offset, 'UTC') && local + offset;
}

/** Gives ISO 8601, with an offset only if the text names a zone. */
export function readTime(typed: string): Reading {
  const all = typed.normalize('NFKC').replace(/\s+/g, ' ').trim().slice(0, 200);
  const named = all.match(/[a-z]+/gi)?.find((name) => numberAmong(weekdays, name));
  const text = named ? all.replace(new RegExp(`${named}[.,]* ?`), '') : all;
  const times = datePatterns.flatMap((pattern) => {
    const { year, month, day = '', before = '', after = '' } = pattern.exec(text)?.groups ?? {};
    if (!month) return [];
    const date = `${year}-${two(Number(month) || numberAmong(months, month))}-${two(day)}`;
    const weekday = attempt(() => Temporal.PlainDate.from(date).dayOfWeek);
    if (!weekday || (named && weekday !== numberAmong(weekdays, named))) return [];
    const clock = `${before} ${after.replace(/^[T.]/i, '')}`.replace(/,|\b(at|on)\b/gi, ' ').replace(/ +/g, ' ');
    return attempt(() => withClock(date, clock.trim())) ?? [];
  });
  const [time, other] = new Set(times);
  if (time && other)
    return { problem: `"${all}" could be ${time.slice(0, 10)} or ${other.slice(0, 10)}. Write it as one of those.` };
  if (time) return { time };
  if (named && readTime(text).time) return { problem: `"${all}" names the wrong day of the week.` };
  if (/\b[A-Z]{1,3}T$/.test(all))
    return {
      problem: `"${all}" names its zone by letters that can mean several. Leave them out, or give an offset such as -05:00.`,
    };
  return { problem: timeAdvice };
}
