/** How late work is, and what that costs. All of it follows from the arguments alone. */
import { Temporal } from 'temporal-polyfill';
import { onClock } from '../time/clock.js';

export interface LatePolicy {
  /** ISO 8601. */
  due: string;
  /** Such as 15m, 2h or 1d. */
  grace?: string | undefined;
  /** Points, or with % a share of the maximum. */
  perDay?: string | undefined;
  cap?: string | undefined;
}

const units: Record<string, string> = { m: 'minutes', h: 'hours', d: 'days' };

/** What the clock shows, to the minute. So 23:59 includes 23:59:30, and a day may have 23 or 25 hours. */
const shown = (time: Temporal.ZonedDateTime): Temporal.PlainDateTime =>
  time.toPlainDateTime().round({ smallestUnit: 'minute', roundingMode: 'trunc' });

/** Zones are slow to look up, and `review` asks for the whole class again at every decision. */
const counted = new Map<string, number>();

/** Each day that has begun on the course's clock since the due time counts, once the grace period is over. */
export function daysLate({ due, grace = '0m' }: LatePolicy, time: string, zone: string): number {
  const key = [due, grace, time, zone].join();
  if (!counted.has(key)) counted.set(key, countDays(due, grace, time, zone));
  return counted.get(key) as number;
}

function countDays(due: string, grace: string, time: string, zone: string): number {
  const [deadline, handedIn] = [onClock(due, zone), shown(onClock(time, zone))];
  const graceEnd = deadline.add({ [units[grace.slice(-1)] as string]: Number.parseInt(grace, 10) });
  if (Temporal.PlainDateTime.compare(handedIn, shown(graceEnd)) <= 0) return 0;
  return shown(deadline).until(handedIn, { smallestUnit: 'day', roundingMode: 'ceil' }).days;
}

/** The points that so many days cost. */
export function penaltyFor({ perDay = '0', cap = '100%' }: LatePolicy, days: number, maxScore: number): number {
  const points = (amount: string): number => Number.parseFloat(amount) * (amount.endsWith('%') ? maxScore / 100 : 1);
  return Math.floor(100 * Math.min(days * points(perDay), points(cap)) + 1e-6) / 100;
}
