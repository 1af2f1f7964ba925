import type { Attempt, Member } from '../folder/facts.js';
import { latestOf } from '../time/clock.js';
import { lastOf } from './decision.js';
import { daysLate } from './late.js';
import type { Rulings } from './rulings.js';

export interface Lateness {
  /** The student's own due time: the class's, or a later extension. */
  due: string | undefined;
  /** When the attempt counts as handed in, if that is known. */
  time: string | undefined;
  days: number;
}

export function latenessOf(member: Member, attempt: Attempt | undefined, rulings: Rulings): Lateness {
  const { policy, zone } = rulings;
  const due = latestOf([...rulings.extensionsOf(member), policy?.due], zone);
  if (!attempt) return { due, time: undefined, days: 0 };
  const aboutThis = rulings
    .about(member)
    .filter(({ work }) => !work || work === 'none' || attempt.work.startsWith(work));
  const time = lastOf(aboutThis, 'handedIn')?.time ?? attempt.time;
  if (time && due) return { due, time, days: daysLate({ ...policy, due }, time, zone) };
  // A site may say only that work is late. One day is the least that this can mean, and an extension may cover it.
  return { due, time, days: Number(Boolean(attempt.late) && due === policy?.due) };
}
