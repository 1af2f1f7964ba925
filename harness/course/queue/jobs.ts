import { type FileEntry, isInsidePath } from '../../core/model/file.js';
import type { Submission } from '../../core/model/submission.js';
import type { GradeOptions } from '../../host/grading/options.js';

export type Packed = (Omit<FileEntry, 'data'> & { data: string })[];

/** All that a worker needs, apart from the assignment's files, which all its jobs share. */
export interface JobData {
  build: string;
  /** The assignment's name, and the Redis key of its packed files. */
  name: string;
  files: string;
  options: Pick<GradeOptions, 'seed' | 'followThrough' | 'sandbox'>;
  submission: Omit<Submission, 'files'> & { files: Packed };
}

export const pack = (files: FileEntry[]): Packed =>
  files.map((file) => ({ ...file, data: Buffer.from(file.data).toString('base64') }));

export function unpack(files: Packed): FileEntry[] {
  const stray = files.find(({ path }) => !isInsidePath(path));
  if (stray) throw new Error(`${stray.path} lies outside its folder.`);
  return files.map((file) => ({ ...file, data: Buffer.from(file.data, 'base64') }));
}
