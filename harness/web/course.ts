/** What a page knows of its assignment. Students can read all of it. */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type { CourseFiles } from '../core/grade/grader.js';
import type { Assignment } from '../core/model/assignment.js';
import type { FileEntry } from '../core/model/file.js';
import type { Submission } from '../core/model/submission.js';

export interface Course {
  assignment: Assignment;
  files: CourseFiles;
  /** The files that a program has when it is played by hand. */
  playFiles: FileEntry[];
  /** The text of a module, or a solution for each program. */
  reference?: { module: string } | { solutions: Submission[] } | undefined;
  /** The points of the cases that the page does not hold. */
  pointsLeftOut: number;
}

export const packCourse = (course: Course): string =>
  JSON.stringify(course, function (this: Record<string, unknown>, key, value) {
    // A Buffer has turned itself into JSON by now, so look at what it was.
    const original = this[key];
    return original instanceof Uint8Array ? { $bytes: toBase64(original) } : value;
  });

export const unpackCourse = (json: string): Course =>
  JSON.parse(json, (_, value) => (typeof value?.$bytes === 'string' ? fromBase64(value.$bytes) : value));
