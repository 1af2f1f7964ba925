import type { ZipEntry } from '../../host/files/zip.js';

/**
 * What an id is the id of. `number` is the school's student number. `moodle` is a participant's number or a group's,
 * which a download does not tell apart. `anonymous` is what Canvas gives in place of a user id.
 */
export type IdKind = 'canvas' | 'anonymous' | 'moodle' | 'brightspace' | 'number' | 'login' | 'email';

export interface Id {
  value: string;
  /** Absent where it is not known, as for a folder's name. */
  kind?: IdKind | undefined;
}

/** Someone as a roster or gradebook lists them. */
export interface Person {
  ids: Id[];
  name: string;
  group?: string | undefined;
  /** What Moodle's worksheet says of their latest work. */
  handedIn?: { text: string; line: number; isLate: boolean } | undefined;
}

export interface Student {
  id: string;
  kind?: IdKind | undefined;
  name: string;
  email?: string | undefined;
  late?: boolean;
  /** Their other ids, for people to read. */
  aliases?: string[];
  /** Their other ids that are nobody else's in the class, by which the instructor can name them. */
  ownIds?: string[] | undefined;
  /** Their row of the roster. A group has one for each member. */
  enrolled?: Person[] | undefined;
  /** The name in the download, where `name` is the roster's. */
  siteName?: string | undefined;
  /** For one member of a group that handed in as one: the group's id. */
  group?: string | undefined;
}

export const idsOf = ({ id, ownIds = [] }: Pick<Student, 'id' | 'ownIds'>): string[] => [id, ...ownIds];

/** Whose a path is, and what it is called within their submission. A group has several students. */
export interface Claim {
  students: Student[];
  path: string;
  /** Which of their attempts it is part of, where a download has several. `time` is ISO 8601. */
  attempt?: { label: string; time: string | undefined };
  /** The site's own number for the upload. */
  serial?: string | undefined;
}

/** A way in which a course site arranges a class's files. */
export interface Layout {
  title: string;
  /** Gives nothing for a path that does not follow the layout, and no students for one of the site's own files. */
  open(entries: ZipEntry[]): Promise<(path: string) => Claim | undefined>;
}
