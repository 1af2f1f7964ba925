import { withSource } from '../feedback/locate.js';
import { languageOf } from '../languages/index.js';
import { openProgram, type RunOptions } from '../languages/open.js';
import type { CaseResult, Remark, Result } from '../result/result.js';
import type { Assignment, Case, RunCase, Step } from '../spec/assignment.js';
import type { Submission } from '../submission/submission.js';
import { messageOf, UsageError } from '../support/errors.js';
import type { FileEntry } from '../support/files.js';
import { type Candidate, CaseResults } from './case-results.js';
import { canRun, Marking } from './marking.js';
import { type GradeOptions, runOptions } from './options.js';
import { defaultSeed, OracleDesk } from './oracle-desk.js';
import { scoreStep, sum } from './score.js';
import { type Selected, selectCases } from './select.js';
import { starterOf } from './sources.js';

/** Grades any number of submissions of one assignment. */
export class Grader {
  readonly desk: OracleDesk;
  private readonly starter: FileEntry[];
  private readonly closing = new Set<Promise<unknown>>();

  private constructor(
    readonly assignment: Assignment,
    private readonly selected: Selected[],
    private readonly options: GradeOptions,
    readonly running: RunOptions,
  ) {
    this.desk = new OracleDesk(assignment, running, options.seed ?? defaultSeed);
    this.starter = starterOf(assignment);
  }

  /** `secrets` are paths, beyond the assignment's own, that programs must not see. */
  static async open(assignment: Assignment, options: GradeOptions, secrets: string[] = []): Promise<Grader> {
    const selected = selectCases(assignment, options);
    return new Grader(assignment, selected, options, await runOptions(options, [assignment.folder, ...secrets]));
  }

  async grade(submission: Submission, jobs = this.running.jobs): Promise<Result> {
    const started = performance.now();
    const runner = await openProgram(submission, this.assignment.limits, { ...this.running, jobs });
    try {
      const language = languageOf(submission.program.language);
      return await this.resultOf({ runner, abilities: language, words: language.words, submission }, started);
    } finally {
      // The kernel takes a while to take a sandbox down, and the next submission need not wait for that.
      const closed: Promise<unknown> = runner.close().then(() => this.closing.delete(closed));
      this.closing.add(closed);
    }
  }

  /** Grades the reference itself. */
  async verify(): Promise<Result> {
    const { runner, solution } = await this.desk.open();
    if (solution) return this.grade(solution);
    const { words } = languageOf(this.assignment.programs[0]?.language ?? '');
    return this.resultOf({ runner, abilities: { calls: true, standIns: true }, words }, performance.now());
  }

  async close(): Promise<void> {
    await Promise.all([...this.closing, this.desk.close()]);
  }

  private async resultOf(candidate: Candidate, started: number): Promise<Result> {
    const { assignment, selected, desk } = this;
    const { runner, abilities, submission } = candidate;
    const followThrough =
      assignment.followThrough && assignment.reference !== undefined && this.options.followThrough !== false;
    const marking = new Marking(assignment, { runner, files: submission?.files ?? [] }, abilities, desk, followThrough);
    const results = new CaseResults(candidate, marking, this.starter);
    const runnable = selected
      .flatMap(({ cases }) => cases)
      .filter((item): item is RunCase => 'runs' in item && canRun(item, abilities));
    // A fault of ours in `begin` shows again in the case that it belongs to.
    const begun = marking.begin(results.hopeless ? [] : runnable).catch(() => {});
    const resultOf = async (item: Case, step: Step): Promise<CaseResult> => {
      const body = await ('rule' in item ? results.ofRule(item) : begun.then(() => results.ofRun(item, step))).catch(
        ourFault,
      );
      return { name: item.name, ...body, ...(item.hidden && { hidden: true }) };
    };
    const grading = selected.map(async ({ step, cases }) =>
      scoreStep(step, await settled(cases.map((item) => resultOf(item, step)))),
    );
    const steps = await settled(grading);
    if (steps.every((step) => step.cases.every(({ status }) => status === 'skipped')) && submission) {
      throw new UsageError(
        `None of these cases can be run on a program in ${languageOf(submission.program.language).title}. See docs/languages.md.`,
      );
    }
    return {
      format: 1,
      assignment: assignment.name,
      title: assignment.title,
      language: submission?.program.language ?? 'reference',
      sandbox: submission ? this.running.isolation : 'none',
      seed: desk.seed,
      score: sum(steps.map(({ score }) => score)),
      maxScore: sum(steps.map(({ maxScore }) => maxScore)),
      repairs: submission?.repairs ?? [],
      notes: notesOn(marking, submission),
      steps,
      durationMs: Math.round(performance.now() - started),
    };
  }
}

/** Like Promise.all, but leaves nothing running when it fails. */
async function settled<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

function ourFault(error: unknown): Omit<CaseResult, 'name'> {
  if (error instanceof UsageError) throw error;
  return {
    status: 'error',
    cause: 'a fault in stepgrade',
    message: `stepgrade itself went wrong, so this is not a grade: ${messageOf(error)}`,
  };
}

function notesOn({ skippedStart }: Marking, submission: Submission | undefined): Remark[] {
  const location = withSource(skippedStart, submission?.files ?? []);
  const message =
    'This line starts the program whenever the file is imported. Put it under: if __name__ == "__main__":';
  return location ? [{ message, location }] : [];
}
