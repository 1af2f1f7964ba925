import { UsageError } from '../support/errors.js';

/** Files that hold nothing to grade. In a class this is a reason and an empty score, never a zero. */
export class Ungradable extends UsageError {}

export interface Quota {
  files: number;
  bytes: number;
}

export const submissionQuota: Quota = { files: 5000, bytes: 50 * 2 ** 20 };
export const deepest = { folders: 20, zips: 3 };

/** Counts what is read against a quota. */
export class Tally {
  private files = 0;
  private bytes = 0;

  constructor(private readonly quota: Quota = submissionQuota) {}

  add(path: string, size: number): void {
    this.bytes += size;
    const advice = "Hand in only the assignment's own files.";
    if (++this.files > this.quota.files)
      throw new Ungradable(`There are more than ${this.quota.files} files, which is the limit. ${advice}`);
    if (this.bytes > this.quota.bytes)
      throw new Ungradable(
        `The files come to more than ${this.quota.bytes / 2 ** 20} MiB, which is the limit. ${advice}`,
      );
    if (path.split('/').length > deepest.folders)
      throw new Ungradable(`Folders are nested more than ${deepest.folders} deep, which is the limit. ${advice}`);
  }
}
