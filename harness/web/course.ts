/** What a page knows of its assignment. Students can read all of it. */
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
  /** A sentence for each group of shown tests that a page cannot run. */
  testsLeftOut?: string[];
}
