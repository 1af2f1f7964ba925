import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';
import type { ProgramSpec } from '../../core/model/language.js';
import type { Submission, Upload } from '../../core/model/submission.js';
import { looseName } from '../../core/submission/choose.js';
import { submissionQuota } from '../../core/submission/errors.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { UsageError } from '../../core/support/errors.js';
import { parserFor } from '../syntax/parser.js';
import { entryAt, listFolder } from './folder.js';
import { uploadOf } from './unpack.js';

/** Reads a file, a folder or an archive. */
export async function readUpload(path: string, programs: ProgramSpec[] = []): Promise<Upload> {
  const isFolder = statSync(path).isDirectory();
  return uploadOf(isFolder ? listFolder(path, submissionQuota.files) : [entryAt(path, basename(path))], programs);
}

export async function readSubmission(path: string, { programs }: Assignment): Promise<Submission> {
  if (!existsSync(path))
    throw new UsageError(
      `${path} does not exist. Give the path of ${programs[0]?.main}, or of a folder or zip that holds it.`,
    );
  const stats = statSync(path);
  if (!stats.isFile() && !stats.isDirectory()) throw new UsageError(`${path} is not a file or a folder.`);
  // One file of a project stands for the project.
  const project = programs.find(
    ({ main, files, build }) => (files.length > 0 || build) && looseName(main) === looseName(path),
  );
  return prepareSubmission(
    await readUpload(project && stats.isFile() ? dirname(path) : path, programs),
    programs,
    parserFor,
  );
}
