import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Assignment } from '../../core/model/assignment.js';
import type { Submission, Upload } from '../../core/model/submission.js';
import { looseName } from '../../core/submission/choose.js';
import { Tally } from '../../core/submission/errors.js';
import { prepareSubmission } from '../../core/submission/prepare.js';
import { UsageError } from '../../core/support/errors.js';
import { readOne, readUntrusted } from './folder.js';
import { unpackZips } from './unpack.js';

/** Reads a file, a folder or a zip. */
export async function readUpload(path: string): Promise<Upload> {
  const tally = new Tally();
  const isFolder = statSync(path).isDirectory();
  return unpackZips(
    isFolder ? readUntrusted(path, tally) : { files: [readOne(path, basename(path), tally)], repairs: [] },
    tally,
  );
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
  return prepareSubmission(await readUpload(project && stats.isFile() ? dirname(path) : path), programs);
}
