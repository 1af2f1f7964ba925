import { UsageError } from '../support/errors.js';

/** Files that hold nothing to grade. In a class this is a reason and an empty score, never a zero. */
export class Ungradable extends UsageError {}

/** No file could be the program. */
export class NotFound extends Ungradable {}

export interface Quota {
  files: number;
  bytes: number;
}

export const submissionQuota: Quota = { files: 5000, bytes: 50 * 2 ** 20 };
/** A node_modules folder beyond this is left out, as it would be for tools and not for the program. */
export const packagesQuota: Quota = { files: 1000, bytes: 10 * 2 ** 20 };
/** An archive may be larger than a submission, since much of it may be left out. */
export const archivesQuota: Quota = { files: 100_000, bytes: 256 * 2 ** 20 };
export const deepest = { folders: 20, zips: 3 };

const advice = "Give only the assignment's own file or folder.";
export const tooManyFiles = (most: number): Ungradable =>
  new Ungradable(`There are more than ${most} files, which is the limit. ${advice}`);

/** Counts what is read against a quota. */
export class Tally {
  private files = 0;
  private bytes = 0;
  private archived = 0;

  constructor(private readonly quota: Quota = submissionQuota) {}

  add(path: string, size: number): void {
    this.bytes += size;
    if (++this.files > this.quota.files) throw tooManyFiles(this.quota.files);
    if (this.bytes > this.quota.bytes)
      throw new Ungradable(
        `With ${path}, the files come to more than ${this.quota.bytes / 2 ** 20} MiB, which is the limit. ${advice}`,
      );
    if (path.split('/').length > deepest.folders)
      throw new Ungradable(`Folders are nested more than ${deepest.folders} deep, which is the limit. ${advice}`);
  }

  addArchive(path: string, size: number): void {
    if (this.archived + size > archivesQuota.bytes)
      throw new Ungradable(
        `With ${path}, the archives come to more than ${archivesQuota.bytes / 2 ** 20} MiB, which is the limit. ${advice}`,
      );
    this.archived += size;
  }
}
