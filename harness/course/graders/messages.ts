import type { Assignment } from '../../core/model/assignment.js';
import { messageOf, UsageError } from '../../core/support/errors.js';
import type { GradeOptions } from '../../host/grading/options.js';
import type { Isolation } from '../../host/sandbox/confined-process.js';
import type { Done, Work } from '../backend.js';

export interface Setup {
  assignment: Assignment;
  options: GradeOptions;
  secrets: string[];
  /** What `options` have led to on this machine, where that is known. */
  isolation?: Isolation;
}

/** `setup` is sent only when it is not the one that the process has already. */
export interface Task {
  setup?: Setup | undefined;
  work: Work;
}

export type Reply<T = Done> = { done: T } | { problem: string; isUsage: boolean };

export function replyOf<T>(work: Promise<T>): Promise<Reply<T>> {
  return work.then(
    (done) => ({ done }),
    (error: unknown) => ({ problem: messageOf(error), isUsage: error instanceof UsageError }),
  );
}

export function doneIn<T>(reply: Reply<T>): T {
  if ('done' in reply) return reply.done;
  throw new (reply.isUsage ? UsageError : Error)(reply.problem);
}
