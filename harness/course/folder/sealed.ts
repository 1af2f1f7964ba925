/** The form of the facts that a grade folder keeps: JSON in gzip, whose checksum shows any damage. */
import { gunzipSync, gzipSync } from 'node:zlib';
import { type FileEntry, isInsidePath } from '../../core/model/file.js';

/** `label` says what the value is, so that one file cannot pass for another. */
export const seal = (label: string, value: unknown): Uint8Array =>
  gzipSync(JSON.stringify({ format: 1, label, value }), { level: 1 });

/** Gives nothing unless these are the very bytes that `seal` gave for this label. */
export function unseal<T>(label: string, data: Uint8Array | undefined): T | undefined {
  try {
    const sealed = data && JSON.parse(gunzipSync(data).toString());
    return sealed?.format === 1 && sealed.label === label ? sealed.value : undefined;
  } catch {
    return undefined;
  }
}

export const toBase64 = (data: Uint8Array): string => Buffer.from(data).toString('base64');
export const fromBase64 = (text: string): Uint8Array => Buffer.from(text, 'base64');

/** A file as JSON can hold it. */
export type PackedFile = Omit<FileEntry, 'data'> & { data: string };

export const pack = (files: FileEntry[]): PackedFile[] => files.map((file) => ({ ...file, data: toBase64(file.data) }));

export function unpack(files: PackedFile[]): FileEntry[] {
  const stray = files.find(({ path }) => !isInsidePath(path));
  if (stray) throw new Error(`${stray.path} lies outside its folder.`);
  return files.map((file) => ({ ...file, data: fromBase64(file.data) }));
}
