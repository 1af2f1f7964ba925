import { languageOf } from '../../languages/index.js';
import { defaultSeed, SharedReference } from '../generate/examples.js';
import { type Assignment, aboutProgram, programNames, runCases, type Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import type { Graded, GradedStep } from '../model/graded.js';
import type { ProgramSpec } from '../model/language.js';
import type { Platform } from '../model/platform.js';
import type { Submission } from '../model/submission.js';
import { lazily } from '../play/lazy-runner.js';
import { withProvided } from '../submission/provided.js';
import { UsageError } from '../support/errors.js';
import { settled } from '../support/lists.js';
import { buildOrder } from './abilities.js';
import {
  type AssignmentPart,
  type FinishedStep,
  type Hang,
  ProgramGrading,
  type ProgramToGrade,
  rounds,
} from './program-grading.js';
import { inOrderOf, score, sum, unmarkedStep } from './score.js';
import { type Selection, selectCases } from './select.js';
export interface GraderOptions extends Selection {
  /** The seed of the generated cases. The default is fixed, so grades repeat. */
  seed?: number;
  /** False turns follow-through marks off. */
  followThrough?: boolean;
  /** False where only the verdicts are read: no failure is traced, and no cause or small edit is looked for. */
  saysWhy?: boolean;
  /** Every case of these steps is traced. Of the others, only the smallest to show each of a few mistakes is. */
  traceSteps?: string[];
  onHang?: ((hang: Hang) => void) | undefined;
}

/** The files of the assignment's `starter` and `provided` folders. */
export interface CourseFiles {
  starter: FileEntry[];
  provided: FileEntry[];
}

/** Grades any number of submissions of one assignment. */
export class Grader {
  private readonly seed: number;
  private readonly parts = new Map<string | undefined, AssignmentPart>();
  private readonly byHand: Step[];
  private readonly closing = new Set<Promise<unknown>>();

  constructor(
    readonly assignment: Assignment,
    readonly files: CourseFiles,
    readonly platform: Platform,
    options: GraderOptions = {},
  ) {
    this.seed = options.seed ?? defaultSeed;
    const selected = selectCases(assignment, options);
    this.byHand = selected.flatMap(({ step }) => (step.rubric ? step : []));
    for (const [index, name] of programNames(assignment.programs).entries()) {
      this.parts.set(name, {
        assignment: aboutProgram(assignment, name),
        selected: selected.filter(({ step }) => step.program === name && !step.rubric),
        index,
        starter: files.starter,
        reference: new SharedReference(() => platform.openReference(name), this.seed),
        platform,
        onHang: options.onHang,
        saysWhy: options.saysWhy !== false,
        traced: new Set(assignment.steps.filter(({ id }) => options.traceSteps?.includes(id)).flatMap(runCases)),
        followThrough:
          assignment.followThrough && assignment.reference !== undefined && options.followThrough !== false,
      });
    }
  }

  /** The reference of the program with this name, or of the only one. */
  referenceOf(program?: string): SharedReference {
    return ((this.parts.get(program) ?? [...this.parts.values()][0]) as AssignmentPart).reference;
  }

  /**
   * `open` runs the submission in another way than the platform's own, such as from stored recordings.
   * `onProgress` is given the steps that are finished so far.
   */
  async grade(
    submission: Submission,
    open = this.platform.open,
    onProgress?: (steps: GradedStep[]) => void,
  ): Promise<Graded> {
    const handedIn = this.chosen().map((part): ProgramToGrade => {
      const { name, main } = part.assignment.programs[0] as ProgramSpec;
      const found = [submission, ...(submission.others ?? [])].find(({ program }) => program.name === name);
      const own = found && withProvided(found, this.files.provided);
      const runner = lazily(() => open(buildOrder(part.assignment, own as Submission)));
      return { runner, open, submission: own, hopeless: own ? undefined : { kind: 'absent', main } };
    });
    try {
      return await this.gradedOf(submission, handedIn, onProgress);
    } finally {
      // The kernel takes a while to take a sandbox down, and the next submission need not wait for that.
      for (const { runner } of handedIn) {
        const closed: Promise<unknown> = runner.close().then(() => this.closing.delete(closed));
        this.closing.add(closed);
      }
    }
  }

  /** Grades the reference itself. */
  async verify(): Promise<Graded> {
    const references = await settled(this.chosen().map(({ reference }) => reference.open()));
    const handedIn = references.map(({ runner, solution }) => ({
      runner,
      open: this.platform.open,
      submission: solution,
    }));
    return this.gradedOf(references[0]?.solution, handedIn);
  }

  async close(): Promise<void> {
    await Promise.all([...this.closing, ...[...this.parts.values()].map(({ reference }) => reference.close())]);
  }

  private chosen(): AssignmentPart[] {
    return [...this.parts.values()].filter(({ selected }) => selected.length > 0);
  }

  private async gradedOf(
    submission: Submission | undefined,
    handedIn: ProgramToGrade[],
    onProgress?: (steps: GradedStep[]) => void,
  ): Promise<Graded> {
    const started = performance.now();
    const { assignment } = this;
    const programs = this.chosen().map((part, index) => new ProgramGrading(part, handedIn[index] as ProgramToGrade));
    const scored = (): GradedStep[] => {
      const done = programs
        .flatMap((program) => program.steps())
        .sort((a, b) => assignment.steps.indexOf(a.step) - assignment.steps.indexOf(b.step));
      return score(done).map((step, index) => ({ ...step, ...(done[index] as FinishedStep).program }));
    };
    for (const round of rounds)
      for (const program of programs) await program.grade(round, () => onProgress?.(scored()));
    const steps = scored();
    if (submission && steps.length > 0 && steps.every((step) => step.cases.every(({ status }) => status === 'skipped')))
      throw new UsageError(
        `None of these cases can be run on a program in ${languageOf(submission.program.language).title}. See docs/languages.md.`,
      );
    const language = submission?.program.language ?? 'reference';
    const byHand = this.byHand.map((step) => ({ ...unmarkedStep(step), language, command: '' }));
    return {
      format: 1,
      assignment: assignment.name,
      title: assignment.title,
      language,
      sandbox: submission ? this.platform.sandbox : 'none',
      seed: this.seed,
      score: sum(steps.map((step) => step.score)),
      maxScore: sum(steps.map(({ maxScore }) => maxScore)),
      repairs: [...new Set([submission, ...(submission?.others ?? [])].flatMap((part) => part?.repairs ?? []))],
      notes: programs.flatMap((program) => program.notes),
      steps: inOrderOf(assignment, [...steps, ...byHand]),
      durationMs: Math.round(performance.now() - started),
    };
  }
}
