import { type FileEntry, overlay } from '../model/file.js';
import type { Submission } from '../model/submission.js';

/** The submission with the course's files, which win over a student's copies. */
export function withProvided(submission: Submission, provided: FileEntry[]): Submission {
  const removed = Object.fromEntries(provided.map(({ path }) => [path, null]));
  return provided.length > 0
    ? { ...submission, files: [...overlay(submission.files, removed), ...provided] }
    : submission;
}
