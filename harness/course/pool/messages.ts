import type { Assignment } from '../../core/model/assignment.js';
import type { Result } from '../../core/model/result.js';
import type { Submission } from '../../core/model/submission.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import type { GradeOptions } from '../../host/grading/options.js';

export interface Setup {
  assignment: Assignment;
  options: GradeOptions;
  secrets: string[];
}

/** `setup` is sent only when it is not the one that the process has already. */
export interface Task {
  setup?: Setup | undefined;
  submission: Submission;
}

export type Reply = { result: Result } | { problem: string; isUsage: boolean };

export function replyOf(work: Promise<Result>): Promise<Reply> {
  return work.then(
    (result) => ({ result }),
    (error: unknown) => ({ problem: messageOf(error), isUsage: error instanceof UsageError }),
  );
}

export function resultIn(reply: Reply): Result {
  if ('result' in reply) return reply.result;
  throw new (reply.isUsage ? UsageError : Error)(reply.problem);
}
