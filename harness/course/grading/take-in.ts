/** The first half of `grade`: keeps the input's files, and works out each student's attempts and their times. */
import type { Upload } from '../../core/model/submission.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import { digest } from '../../host/system/cache.js';
import { digestOf } from '../fingerprint.js';
import { type Attempt, unreadWork } from '../folder/facts.js';
import type { Store } from '../folder/store.js';
import type { HandedIn } from '../intake/intake.js';
import type { SiteTime } from '../sheets/worksheet-times.js';
import { compareTimes } from '../time/clock.js';
import { type Arrival, mergeAttempts, withAttempt } from './attempts.js';
import type { Candidate } from './candidates.js';
import { listed } from './summary.js';

export interface Taken extends Candidate {
  /** The earliest first. */
  attempts: Attempt[];
}

interface Merged extends Taken {
  /** Those of the attempts that the input holds. With no input, that is the latest. */
  own: Attempt[];
}

/** `worksheet` has what Moodle says of each student, by their id. */
export async function takeIn(
  candidates: Candidate[],
  store: Store,
  arrival: Arrival,
  { times: worksheet, isNew: isWorksheetNew }: { times: Map<string, SiteTime>; isNew: boolean },
): Promise<{ taken: Taken[]; remarks: string[] }> {
  const { zone, time } = arrival;
  const hasInput = candidates.some(({ handedIn }) => handedIn.length > 0);
  let all: Merged[] = [];
  for (const candidate of candidates) {
    const { student, kept, handedIn } = candidate;
    const arrived: Attempt[] = [];
    for (const handed of handedIn) arrived.push(await keep(handed, candidate, store));
    let earlier: Merged = { ...candidate, attempts: kept?.attempts ?? [], own: [] };
    // 1.1.0 kept the worksheet and took no times from it. They are those of the work that it had.
    if (!isWorksheetNew) earlier = withSiteTime(earlier, worksheet.get(student.id), zone);
    const { attempts, own } = mergeAttempts(earlier.attempts, arrived, arrival);
    const merged = { ...candidate, attempts, own: hasInput ? own : attempts.slice(-1) };
    all.push(withSiteTime(merged, worksheet.get(student.id), zone));
  }
  const dated = time ? datedBy(all, arrival, hasInput) : new Set();
  const isTimeUnused = time && dated.size === 0;
  all = all.map((merged) =>
    merged.own
      .filter((attempt) => dated.has(attempt))
      .reduce((now, attempt) => changed(now, attempt, { time, isTimeGiven: true }, zone), merged),
  );

  const ids = (test: (merged: Merged) => unknown): string[] => all.filter(test).map(({ student }) => student.id);
  const remarks = [
    ...listed(
      'Their work in this input is an earlier attempt, as the folder has a later one ("adjust ID --attempt N" chooses)',
      ids(({ own, attempts }) => hasInput && own.length > 0 && !own.includes(attempts.at(-1) as Attempt)),
      Infinity,
    ),
    ...listed(
      'The worksheet has a later time than their work here, so download it again if their files have changed',
      ids(({ student, attempts }) => isNewer(worksheet.get(student.id)?.time, attempts, zone)),
      Infinity,
    ),
    ...(isTimeUnused
      ? ['--time changed nothing, as no work needed one. To change a time, use "adjust ID --handed-in".']
      : []),
  ];
  return { taken: all, remarks };
}

/** The name of this work. 1.1.0 took it from the repairs as well as the files, and what it kept goes on under that name. */
export function workIn({ files, repairs }: Upload, folder: string, earlier: Attempt[], store: Store): string {
  const own = digestOf(files);
  const hasSameFiles = (attempt: Attempt): boolean => {
    const stored = store.keptUpload(folder, attempt);
    return stored !== undefined && digestOf(stored.files) === own;
  };
  return (repairs.length > 0 && earlier.findLast(hasSameFiles)?.work) || digest(own);
}

async function keep({ upload: read, ...facts }: HandedIn, { folder, kept }: Candidate, store: Store): Promise<Attempt> {
  const upload = await read().catch((error: unknown) => ({
    work: error instanceof UsageError ? digest(error.message) : unreadWork,
    refusal: messageOf(error),
  }));
  if ('refusal' in upload) return { ...upload, ...facts };
  const attempt = { work: workIn(upload, folder, kept?.attempts ?? [], store), ...facts };
  store.saveUpload(folder, attempt, upload);
  return attempt;
}

function changed(merged: Merged, old: Attempt, change: Partial<Attempt>, zone: string): Merged {
  const attempt = { ...old, ...change };
  const own = merged.own.map((other) => (other === old ? attempt : other));
  return { ...merged, own, attempts: withAttempt(merged.attempts, old, attempt, zone) };
}

const hasSiteTime = ({ time, isTimeGiven }: Attempt): boolean => time !== undefined && !isTimeGiven;

const isNewer = (time: string | undefined, attempts: Attempt[], zone: string): boolean =>
  time !== undefined && attempts.every((attempt) => !attempt.time || compareTimes(attempt.time, time, zone) < 0);

/** A worksheet has the time of a student's latest download, unless it is so old that an earlier attempt has that time. */
function withSiteTime(merged: Merged, site: SiteTime | undefined, zone: string): Merged {
  const attempt = merged.attempts.findLast(({ origin }) => origin?.includes('assignsubmission_'));
  if (!site || !attempt || hasSiteTime(attempt)) return merged;
  if (!site.time) return site.late ? changed(merged, attempt, { late: true }, zone) : merged;
  if (!isNewer(site.time, merged.attempts.filter(hasSiteTime), zone)) return merged;
  return changed(merged, attempt, { ...site, isTimeGiven: undefined }, zone);
}

/**
 * --time is the time of the input's newest work, since a second download also holds all that came before. If nothing
 * is new, that is what came last, so an input can be given again with its time.
 */
function datedBy(all: Merged[], { as, run }: Arrival, hasInput: boolean): Set<Attempt> {
  const attempts = all.flatMap(({ own }) => own);
  const newest = attempts.reduce((most, { came = 0 }) => Math.max(most, came), 0);
  // A folder of 1.1.0 does not say which input brought what.
  const isNewest = ({ came }: Attempt): boolean => !hasInput || as === 'alone' || came === newest;
  const isOpen = (attempt: Attempt): boolean =>
    !attempt.time || (!hasSiteTime(attempt) && (as === 'alone' || attempt.came === run));
  return new Set(attempts.filter((attempt) => attempt.late !== false && isNewest(attempt) && isOpen(attempt)));
}
