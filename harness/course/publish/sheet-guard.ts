/** A sheet is derived, but an instructor may have typed in it. Such a sheet is set aside, and never written over. */
import { existsSync } from 'node:fs';
import { digest } from '../../host/system/cache.js';
import { contentsOf, put } from '../folder/disk.js';
import type { Store } from '../folder/store.js';

/** For each sheet, the digests that it may have if nobody has edited it. */
type Written = Record<string, string[]>;

export function noteAsWritten(store: Store, name: string, ...versions: Uint8Array[]): void {
  store.write('sheets', { ...store.read<Written>('sheets'), [name]: versions.map((data) => digest(data)) });
}

/** Gives what the instructor must be told. */
export function writeSheet(store: Store, name: string, data: Buffer): string[] {
  const old = contentsOf(store.path(name));
  const isEdited = old && !old.equals(data) && !store.read<Written>('sheets')?.[name]?.includes(digest(old));
  let aside = '';
  for (let number = 1; isEdited && (!aside || existsSync(aside)); number++)
    aside = store.path(name.replace('.', `-edited-${number}.`));
  if (isEdited) put(aside, old, true);
  // Whenever the run is killed, the sheet is one of these two.
  noteAsWritten(store, name, data, ...(old ? [old] : []));
  if (!old?.equals(data)) put(store.path(name), data);
  if (!isEdited) return [];
  return [
    `${name} had been edited, so your version is kept as ${aside}. For a change that lasts, use "stepgrade adjust".`,
  ];
}
