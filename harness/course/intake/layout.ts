import type { ZipEntry } from '../../host/files/zip.js';

export interface Student {
  id: string;
  name: string;
  late?: boolean;
  /** Other things that a roster or gradebook may know them by, such as an email address. */
  aliases?: string[];
}

/** Whose a path is, and what it is called within their submission. A group has several students. */
export interface Claim {
  students: Student[];
  path: string;
}

/** A way in which a course site arranges a class's files. */
export interface Layout {
  title: string;
  /** Gives nothing for a path that does not follow the layout, and no students for one of the site's own files. */
  open(entries: ZipEntry[]): Promise<(path: string) => Claim | undefined>;
}
