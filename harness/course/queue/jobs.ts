import type { Submission } from '../../core/model/submission.js';
import type { GradeOptions } from '../../host/grading/options.js';
import type { Done } from '../backend.js';
import { type PackedFile, pack, unpack } from '../folder/sealed.js';
import type { Reply } from '../graders/messages.js';

type PackedSubmission = Omit<Submission, 'files' | 'others'> & {
  files: PackedFile[];
  others?: PackedSubmission[] | undefined;
};

/** All that a worker needs, apart from the assignment's files, which all its jobs share. */
export interface JobData {
  build: string;
  /** The assignment's name, and the Redis key of its packed files. */
  name: string;
  files: string;
  options: Pick<GradeOptions, 'seed' | 'followThrough' | 'sandbox'>;
  submission: PackedSubmission;
  /** Sealed, in base64. */
  recordings?: string | undefined;
}

export type JobReply = Reply<Omit<Done, 'recordings'> & { recordings?: string | undefined }>;

/**
 * A worker puts its reply in place of the job's data, so that it goes when the job does. BullMQ would copy a returned
 * value into its log of events, and keep it there.
 */
export type JobState = JobData | { reply: JobReply };

export const packSubmission = (submission: Submission): PackedSubmission => ({
  ...submission,
  files: pack(submission.files),
  others: submission.others?.map(packSubmission),
});

export const unpackSubmission = (packed: PackedSubmission): Submission => ({
  ...packed,
  files: unpack(packed.files),
  others: packed.others?.map(unpackSubmission),
});
