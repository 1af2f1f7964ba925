import { availableParallelism } from 'node:os';
import { explain } from '../../core/feedback/explain.js';
import type { Grader } from '../../core/grade/grader.js';
import type { Assignment } from '../../core/model/assignment.js';
import type { Result } from '../../core/model/result.js';
import { readSubmission } from '../files/read-submission.js';
import type { Isolation } from '../sandbox/confined-process.js';
import { withIsolation } from '../sandbox/isolation.js';
import { Spares } from '../sandbox/spares.js';
import { openGrader } from './open-grader.js';
import type { GradeOptions } from './options.js';

export async function withGrader<T>(
  assignment: Assignment,
  options: GradeOptions,
  use: (grader: Grader) => Promise<T>,
): Promise<T> {
  const grader = await openGrader(assignment, options);
  try {
    return await use(grader);
  } finally {
    await grader.close();
  }
}

/** Grades one submission at a time, as soon as it can. What the reference was asked serves them all. */
export class Checker {
  private open: { isolation: Isolation; grader: Grader } | undefined;
  private readonly spares = new Spares(2 * availableParallelism());

  constructor(
    private readonly assignment: Assignment,
    private readonly options: GradeOptions,
  ) {}

  /** Grades the file, folder or zip at `path`. */
  async check(path: string): Promise<Result> {
    const { assignment, options } = this;
    const submission = await readSubmission(path, assignment);
    return withIsolation(options.sandbox, async (isolation) =>
      (await this.graderFor(isolation)).grade(submission).then(explain),
    );
  }

  private async graderFor(isolation: Isolation): Promise<Grader> {
    if (this.open?.isolation === isolation) return this.open.grader;
    await this.open?.grader.close();
    const extras = { spares: this.spares, isolation };
    this.open = { isolation, grader: await openGrader(this.assignment, this.options, [], extras) };
    return this.open.grader;
  }

  /** Starts now what the next check will need, if it is like the last. */
  getReady(): Promise<void> {
    return this.spares.renew();
  }

  async close(): Promise<void> {
    await Promise.all([this.open?.grader.close(), this.spares.close()]);
  }
}

/** Grades the file, folder or zip at `path`. */
export function check(assignment: Assignment, path: string, options: GradeOptions = {}): Promise<Result> {
  const checker = new Checker(assignment, options);
  return checker.check(path).finally(() => checker.close());
}
