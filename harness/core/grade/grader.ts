import { languageOf } from '../../languages/index.js';
import { defaultSeed, SharedReference } from '../generate/examples.js';
import { type Assignment, aboutProgram, programNames } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import type { OpenProgram, Platform } from '../model/platform.js';
import type { Result } from '../model/result.js';
import type { Submission } from '../model/submission.js';
import { lazily } from '../play/lazy-runner.js';
import { UsageError } from '../support/errors.js';
import { buildOrder } from './abilities.js';
import { absentProgram, type GradedProgram, gradeProgram, type ProgramBrief } from './grade-program.js';
import { score, sum } from './score.js';
import { type Selection, selectCases } from './select.js';
import { withProvided } from './sources.js';
export interface GraderOptions extends Selection {
  /** The seed of the generated cases. The default is fixed, so grades repeat. */
  seed?: number;
  /** False turns follow-through marks off. */
  followThrough?: boolean;
}

/** The files of the assignment's `starter` and `provided` folders. */
export interface CourseFiles {
  starter: FileEntry[];
  provided: FileEntry[];
}

/** Grades any number of submissions of one assignment. */
export class Grader {
  private readonly seed: number;
  private readonly briefs = new Map<string | undefined, ProgramBrief>();
  private readonly closing = new Set<Promise<unknown>>();

  constructor(
    readonly assignment: Assignment,
    readonly files: CourseFiles,
    readonly platform: Platform,
    options: GraderOptions = {},
  ) {
    this.seed = options.seed ?? defaultSeed;
    const selected = selectCases(assignment, options);
    for (const [index, name] of programNames(assignment.programs).entries()) {
      this.briefs.set(name, {
        assignment: aboutProgram(assignment, name),
        selected: selected.filter(({ step }) => step.program === name),
        index,
        starter: files.starter,
        reference: new SharedReference(() => platform.openReference(name), this.seed),
        platform,
        followThrough:
          assignment.followThrough && assignment.reference !== undefined && options.followThrough !== false,
      });
    }
  }

  /** The reference of the program with this name, or of the only one. */
  referenceOf(program?: string): SharedReference {
    return ((this.briefs.get(program) ?? [...this.briefs.values()][0]) as ProgramBrief).reference;
  }

  /** `open` runs the submission in another way than the platform's own, such as from stored recordings. */
  grade(submission: Submission, open = this.platform.open): Promise<Result> {
    return this.resultOf(submission, (brief) => {
      const own = [submission, ...(submission.others ?? [])].find(
        ({ program }) => program.name === brief.assignment.programs[0]?.name,
      );
      return own ? this.gradeOne(brief, withProvided(own, this.files.provided), open) : absentProgram(brief);
    });
  }

  /** Grades the reference itself. */
  async verify(): Promise<Result> {
    const { open } = this.platform;
    return this.resultOf((await this.referenceOf().open()).solution, async (brief) => {
      const { runner, solution } = await brief.reference.open();
      return gradeProgram(brief, runner, open, solution);
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.closing, ...[...this.briefs.values()].map(({ reference }) => reference.close())]);
  }

  private async gradeOne(brief: ProgramBrief, submission: Submission, open: OpenProgram): Promise<GradedProgram> {
    const runner = lazily(() => open(buildOrder(brief.assignment, submission)));
    try {
      return await gradeProgram(brief, runner, open, submission);
    } finally {
      // The kernel takes a while to take a sandbox down, and the next submission need not wait for that.
      const closed: Promise<unknown> = runner.close().then(() => this.closing.delete(closed));
      this.closing.add(closed);
    }
  }

  private async resultOf(
    submission: Submission | undefined,
    gradeOne: (brief: ProgramBrief) => GradedProgram | Promise<GradedProgram>,
  ): Promise<Result> {
    const started = performance.now();
    const { assignment } = this;
    const programs: GradedProgram[] = [];
    for (const brief of this.briefs.values()) if (brief.selected.length > 0) programs.push(await gradeOne(brief));
    const graded = programs
      .flatMap(({ steps }) => steps)
      .sort((a, b) => assignment.steps.indexOf(a.step) - assignment.steps.indexOf(b.step));
    const steps = score(graded);
    if (submission && steps.every((step) => step.cases.every(({ status }) => status === 'skipped')))
      throw new UsageError(
        `None of these cases can be run on a program in ${languageOf(submission.program.language).title}. See docs/languages.md.`,
      );
    return {
      format: 1,
      assignment: assignment.name,
      title: assignment.title,
      language: submission?.program.language ?? 'reference',
      sandbox: submission ? this.platform.sandbox : 'none',
      seed: this.seed,
      score: sum(steps.map((step) => step.score)),
      maxScore: sum(steps.map(({ maxScore }) => maxScore)),
      repairs: [...new Set([submission, ...(submission?.others ?? [])].flatMap((part) => part?.repairs ?? []))],
      notes: programs.flatMap(({ notes }) => notes),
      steps,
      durationMs: Math.round(performance.now() - started),
    };
  }
}
