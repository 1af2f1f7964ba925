import { type FileChanges, sameBytes } from '../model/file.js';
import type { Recording } from '../model/recording.js';

/** One start of a job's process. */
export interface Attempt {
  recording: Recording;
  /** The statement at which it was abandoned, because that starts the program. */
  starts: string | undefined;
  /** Whether it ended before a call's first statement. */
  whileLoading: boolean;
}

export function sameFiles(a: FileChanges, b: FileChanges): boolean {
  const isInB = ([path, data]: [string, Uint8Array | null]): boolean => {
    const other = Object.hasOwn(b, path) ? b[path] : undefined;
    return data && other ? sameBytes(data, other) : data === other;
  };
  return Object.keys(a).length === Object.keys(b).length && Object.entries(a).every(isInB);
}
