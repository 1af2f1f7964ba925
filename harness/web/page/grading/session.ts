/** All that the page asks of the grader. */
import { explain, explainStep } from '../../../core/feedback/explain.js';
import { describeRepair } from '../../../core/feedback/repairs.js';
import { buildOrder } from '../../../core/grade/abilities.js';
import { Grader } from '../../../core/grade/grader.js';
import type { Hang } from '../../../core/grade/program-grading.js';
import type { FileEntry } from '../../../core/model/file.js';
import type { ProgramSpec } from '../../../core/model/language.js';
import type { Platform } from '../../../core/model/platform.js';
import type { Player } from '../../../core/model/recording.js';
import type { CaseResult, Result, StepResult, TraceView } from '../../../core/model/result.js';
import type { Submission } from '../../../core/model/submission.js';
import { withProvided } from '../../../core/submission/provided.js';
import { UsageError } from '../../../core/support/errors.js';
import { languageOf } from '../../../languages/index.js';
import { type CaseName, type Course, playableScript } from '../../course.js';
import type { Workers } from '../../runner/workers.js';
import { freeJob, Game, type GameOver, jobOfCase } from './game.js';
import { type PageHost, platformOf, workersOf } from './platform.js';
import { asChosen, type Chosen, filesOf, missingFrom, partsOf, submissionOf, withRestOfWork } from './upload.js';

export type Progress = { steps: StepResult[] } | { hang: Hang };

export interface Opened {
  files: FileEntry[];
  /** Those of them that were not chosen, but are the editor's. */
  unchosen: string[];
  repairs: string[];
  missing: string[];
}

/** A case, or a whole game of the program with this name. */
export type ToPlay = CaseName | { program: string | undefined };

export class Session {
  private readonly workers: Workers;
  private readonly platform: Platform;
  private readonly grader: Grader;
  private stopping = new AbortController();
  private onHang: ((hang: Hang) => void) | undefined;
  private played: { game: Game; submission: Submission } | undefined;

  constructor(
    private readonly course: Course,
    host: PageHost,
  ) {
    this.workers = workersOf(host);
    this.platform = platformOf(course, host, this.workers);
    this.grader = new Grader(course.assignment, course.files, this.platform, { onHang: (hang) => this.onHang?.(hang) });
  }

  async warm(): Promise<void> {
    await Promise.all(this.programs.map((program) => this.workers.warm(program)));
  }

  /** Ends all that was begun before. A grader gives up at a `UsageError`. */
  stop(): void {
    this.stopping.abort(new UsageError('Stopped.'));
    this.stopping = new AbortController();
    this.onHang = undefined;
  }

  /** What the editor is to hold, once these files are chosen. */
  async open(chosen: Chosen[], work: FileEntry[]): Promise<Opened> {
    const { own, rest } = withRestOfWork(chosen, work, this.programs);
    const submission = await this.read([...rest, ...own]);
    const repairs = partsOf(submission).flatMap((part) => part.repairs.filter(({ kind }) => kind !== 'missing'));
    const missing = missingFrom(submission, this.programs);
    return {
      files: filesOf(submission),
      unchosen: rest.map(({ path }) => path),
      repairs: repairs.map(describeRepair),
      missing,
    };
  }

  async check(files: FileEntry[], tell: (progress: Progress) => void): Promise<{ result: Result; missing: string[] }> {
    const { signal } = this.stopping;
    this.onHang = (hang) => tell({ hang });
    const submission = await this.read(files.map(asChosen));
    const graded = await this.grader.grade(
      submission,
      (order) => this.workers.open(order, { signal }),
      (steps) => tell({ steps: steps.map(explainStep) }),
    );
    return { result: explain(graded), missing: missingFrom(submission, this.programs) };
  }

  /** Grades one case again, with its trace. */
  async traceCase(files: FileEntry[], { step, name }: CaseName): Promise<CaseResult | undefined> {
    const { signal } = this.stopping;
    const { assignment, files: courseFiles } = this.course;
    const grader = new Grader(assignment, courseFiles, this.platform, {
      steps: [step],
      case: name,
      traceSteps: [step],
    });
    const graded = await grader.grade(await this.read(files.map(asChosen)), (order) =>
      this.workers.open(order, { signal }),
    );
    return explain(graded).steps[0]?.cases[0];
  }

  /** With no files, it is the reference that is played. */
  async play(files: FileEntry[] | undefined, what: ToPlay, player: Player): Promise<GameOver> {
    const { signal } = this.stopping;
    const { assignment, files: courseFiles } = this.course;
    const name = 'step' in what ? assignment.steps.find(({ id }) => id === what.step)?.program : what.program;
    const script = 'step' in what && playableScript(assignment, what);
    const job = script ? jobOfCase(script) : freeJob(this.course, name);
    const form = this.programs.find((program) => program.name === name) as ProgramSpec;
    this.played = undefined;
    if (!files)
      return new Game(job, languageOf(form.language)).play((await this.grader.referenceOf(name).open()).runner, player);
    const own = partsOf(await this.read(files.map(asChosen))).find(({ program }) => program.name === name);
    if (!own) throw new UsageError(`${form.main} is missing.`);
    const [game, submission] = [
      new Game(job, languageOf(own.program.language)),
      withProvided(own, courseFiles.provided),
    ];
    this.played = { game, submission };
    return game.play(await this.workers.open(buildOrder(assignment, submission), { signal, oneScreen: true }), player);
  }

  async traceGame(): Promise<TraceView | undefined> {
    if (!this.played) return undefined;
    const { game, submission } = this.played;
    const order = buildOrder(this.course.assignment, submission);
    return game.trace(await this.workers.open(order, { signal: this.stopping.signal }), submission.files);
  }

  private get programs(): ProgramSpec[] {
    return this.course.assignment.programs;
  }

  private read(chosen: Chosen[]): Promise<Submission> {
    return submissionOf(chosen, this.programs, this.platform.parserFor);
  }
}
