import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import * as z from 'zod';
import { codeOf, UsageError } from '../../core/support/errors.js';
import { contentsOf, put, writeFailure } from './disk.js';
import type { ClassFacts } from './facts.js';
import { adoptFirstRelease } from './first-release.js';
import { inTurn, isLock, lockFolder } from './lock.js';
import { Store } from './store.js';
import { upgraded } from './upgrade.js';

const markerName = '.stepgrade.json';
const markerSchema = z.object({
  format: z.number(),
  assignment: z.string(),
  /** Counts the runs. One that was cut short goes on under the same number. */
  run: z.int(),
  finished: z.boolean(),
});
export type Marker = z.infer<typeof markerSchema>;

export function markerOf(store: Store): Marker | undefined {
  try {
    return markerSchema.parse(JSON.parse(String(contentsOf(store.path(markerName)))));
  } catch {
    return undefined;
  }
}

/** Decisions and the sheets made from them change only in turn, whether by `grade`, `adjust` or `review`. */
export async function inTurnOn<T>(store: Store, work: () => T): Promise<T> {
  try {
    mkdirSync(store.path('facts'), { recursive: true });
    return await inTurn(store.path('facts'), work);
  } catch (error) {
    throw writeFailure(store.folder, error);
  }
}

/** The folder given as --out, held by one run of `grade` alone. */
export interface Held {
  store: Store;
  run: number;
  /** Says that the facts are about to change, and that the sheets will follow. */
  begin(): Promise<void>;
  finish(): void;
  unlock(): void;
}

export async function holdForGrading(folder: string, assignment: string): Promise<Held> {
  const store = new Store(folder);
  const unlock = claim(folder);
  try {
    const old = { format: 1, run: 0, finished: true, ...markerOf(store), assignment };
    if (old.format !== 1) throw new UsageError(`${folder} holds the work of a newer stepgrade. Choose another --out.`);
    const run = old.run + Number(old.finished);
    const mark = (marker: Marker): void => put(store.path(markerName), JSON.stringify(marker));
    if (!markerOf(store)) mark(old);
    await inTurnOn(store, () => adoptFirstRelease(store));
    return {
      store,
      run,
      unlock,
      begin: () => inTurnOn(store, () => mark({ ...old, run, finished: false })),
      finish: () => mark({ ...old, run, finished: true }),
    };
  } catch (error) {
    unlock();
    throw error;
  }
}

function claim(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true });
    const names = readdirSync(folder).filter((name) => !isLock(name) && name !== '.DS_Store');
    // A late policy may be written before the first run.
    const foreign = names.some((name) => name.startsWith(markerName))
      ? undefined
      : names.find((name) => name !== 'adjustments.yaml');
    if (foreign)
      throw new UsageError(
        `${folder} holds files that stepgrade did not write, such as ${foreign}. Choose a new or empty folder for --out.`,
      );
    return lockFolder(folder);
  } catch (error) {
    const failure = writeFailure(folder, error);
    throw failure instanceof UsageError
      ? failure
      : new UsageError(`${folder} cannot be used as a folder (${codeOf(error)}). Choose another --out.`);
  }
}

/** A folder that `grade` has made, for the commands that come after it. */
export async function openGrades(folder: string): Promise<{ store: Store; facts: ClassFacts }> {
  const store = new Store(folder);
  if (!existsSync(store.path(markerName)))
    throw new UsageError(`${folder} is not a grade folder. Give the folder that was --out for "stepgrade grade".`);
  if ((markerOf(store)?.format ?? 1) !== 1) throw new UsageError(`${folder} holds the work of a newer stepgrade.`);
  if (!store.classFacts()) await inTurnOn(store, () => adoptFirstRelease(store));
  const facts = store.classFacts();
  if (facts) return { store, facts: upgraded(store, facts) };
  if (markerOf(store)?.finished === false)
    throw new UsageError(`"stepgrade grade" has not finished with ${folder}. Wait for it, or run it again.`);
  throw store.damaged('class');
}
