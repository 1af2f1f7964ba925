/** A time is kept as ISO 8601 text. With no offset, it is on the course's clock, whose zone the grade folder keeps. */
import { Temporal } from 'temporal-polyfill';
import { UsageError } from '../../core/support/errors.js';

export function onClock(text: string, zone: string): Temporal.ZonedDateTime {
  // Temporal has no 24:00, and nothing here is finer than a second.
  const time = text.replace(/\.\d+/, '').replace(/T24:00(:00)?(?!:)/, 'T23:59:59');
  return /(Z|[+-]\d\d:\d\d)$/.test(time)
    ? Temporal.Instant.from(time).toZonedDateTimeISO(zone)
    : Temporal.PlainDateTime.from(time).toZonedDateTime(zone);
}

/** Below 0 if `a` is the earlier. */
export const compareTimes = (a: string, b: string, zone: string): number =>
  Temporal.ZonedDateTime.compare(onClock(a, zone), onClock(b, zone));

export const latestOf = (times: (string | undefined)[], zone: string): string | undefined =>
  times
    .filter((time) => time !== undefined)
    .sort((a, b) => compareTimes(a, b, zone))
    .at(-1);

/** The usual spelling of a zone, if it is one. A short name such as EST does not say whether the clocks change. */
export function zoneNamed(name: string): string | undefined {
  try {
    const { timeZoneId } = Temporal.Now.zonedDateTimeISO(name);
    return /^[A-Z]{3}$/.test(timeZoneId) && !/UTC|GMT/.test(timeZoneId) ? undefined : timeZoneId;
  } catch {
    return undefined;
  }
}

export function zoneFlag(name: string | undefined): string | undefined {
  const zone = name && zoneNamed(name);
  if (name === undefined || zone) return zone;
  throw new UsageError(
    `--zone: "${name}" is not a time zone. Give one such as America/New_York, Europe/Berlin or UTC.`,
  );
}

/** Where TZ is a rule and not a name, only today's offset is known. */
export function machineZone(): string {
  const offset = new Date().toString().replace(/.*GMT([+-]\d\d)(\d\d).*/s, '$1:$2');
  return zoneNamed(String(new Intl.DateTimeFormat().resolvedOptions().timeZone)) ?? offset;
}
