import type { Attempt, Member } from '../folder/facts.js';
import { lastOf } from './decision.js';
import { describeLateness } from './describe.js';
import { daysLate } from './late.js';
import type { Rulings } from './rulings.js';

export interface Lateness {
  days: number;
  time?: string | undefined;
  flags: string[];
}

/** Canvas says only that work is late, and one day is the least that this can mean. */
export function latenessOf(member: Member, attempt: Attempt, rulings: Rulings): Lateness {
  const { policy } = rulings;
  const own = rulings.about(member);
  const aboutThis = own.filter(({ work }) => !work || work === 'none' || attempt.work.startsWith(work));
  const time = lastOf(aboutThis, 'handedIn')?.time ?? attempt.time;
  const extension = lastOf(own, 'extend')?.until;
  const due = extension ?? policy?.due;
  if (time && due) return { days: daysLate({ ...policy, due }, time), time, flags: [] };
  const days = Number(Boolean(attempt.late) && !extension);
  const doubt = `the work has no time, so it is taken as ${days ? 'one day late' : 'on time'}; give one with "adjust --handed-in"`;
  return { days, flags: policy && (attempt.late ?? attempt.added) ? [doubt] : [] };
}

export function lateNote(member: Member, attempt: Attempt | undefined, penalty: number, rulings: Rulings): string[] {
  if (!attempt || penalty === 0) return [];
  const { days, time } = latenessOf(member, attempt, rulings);
  return [describeLateness(time, days, penalty)];
}
