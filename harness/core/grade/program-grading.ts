import { languageOf } from '../../languages/index.js';
import { diagnose } from '../diagnose/diagnose.js';
import { explainNote, type Reader } from '../feedback/explain.js';
import type { SharedReference } from '../generate/examples.js';
import { type Assignment, type Case, runCases, type Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { type Failure, traitsOf } from '../model/finding.js';
import type { Ability, ProgramSpec } from '../model/language.js';
import type { OpenProgram, Platform } from '../model/platform.js';
import type { Note, Runner } from '../model/recording.js';
import type { CaseResult, Remark } from '../model/result.js';
import type { Submission } from '../model/submission.js';
import { appliesTo } from '../rules/check.js';
import { messageOf, UsageError } from '../support/errors.js';
import { settled } from '../support/lists.js';
import { buildOrder, canRun, moduleAbilities } from './abilities.js';
import { backgroundOf, type ProgramBackground } from './background.js';
import { type CaseBody, CaseWriter, withFittingHints } from './case-result.js';
import { retry, withOwnCode } from './retry.js';
import { RuleCases } from './rule-cases.js';
import type { GradedStep } from './score.js';
import type { Selected } from './select.js';
import { TestsCases } from './tests-cases.js';
import { unwrittenIn } from './unwritten.js';
import { standIns } from './variants/stand-ins.js';
import { earns, type Round, type Try } from './verdict.js';

/** What is the same for every submission of one program of an assignment. */
export interface AssignmentPart {
  /** Only this program's steps. */
  assignment: Assignment;
  selected: Selected[];
  /** Its place among the assignment's programs. */
  index: number;
  starter: FileEntry[];
  reference: SharedReference;
  platform: Platform;
  followThrough: boolean;
}

/** What is being graded. A reference module has no submission. */
export interface ProgramToGrade {
  runner: Runner;
  open: OpenProgram;
  submission?: Submission | undefined;
  /** Set when no case can pass, whatever it asks. */
  hopeless?: Failure | undefined;
}

/**
 * Cases are graded round by round. Whatever a run learns of the course's test versions or of a hidden case, every run
 * whose output a student sees is over by then.
 */
export const rounds = ['shown', 'tests', 'hidden'] as const;
type RoundName = (typeof rounds)[number];
const roundOf = (item: Case): RoundName => (item.hidden ? 'hidden' : 'tests' in item ? 'tests' : 'shown');

/** The slips of each program have numbers of their own. */
const mostSlips = 100_000;

/** Gives each selected case of one program its result. */
export class ProgramGrading {
  private readonly program: ProgramSpec;
  private readonly abilities: Ability[];
  private readonly reader: Reader;
  private readonly background: ProgramBackground;
  private readonly own: Try;
  private readonly helped: Try;
  private readonly writer: CaseWriter;
  private readonly rules: RuleCases | undefined;
  private readonly tests: TestsCases | undefined;
  private readonly results = new Map<Case, CaseResult>();
  private readonly notes = new Map<string, Note>();

  constructor(
    private readonly part: AssignmentPart,
    private readonly handedIn: ProgramToGrade,
  ) {
    const { assignment, starter, reference, platform } = part;
    const { runner, open, submission } = handedIn;
    this.program = submission?.program ?? (assignment.programs[0] as ProgramSpec);
    const language = languageOf(this.program.language);
    const command = submission ? (this.program.run ?? this.program.main) : 'reference';
    this.abilities = submission ? language.abilities : moduleAbilities;
    this.reader = { language, starter, command, files: submission?.files ?? [] };
    this.background = backgroundOf(assignment, submission);
    const running = { runner, background: this.background, reference };
    const followsThrough = part.followThrough && this.abilities.includes('standIns');
    this.own = withOwnCode(running);
    this.helped = retry(
      this.own,
      followsThrough ? [standIns(assignment.steps, starter, reference)] : [],
      this.background,
    );
    this.writer = new CaseWriter(this.reader);
    this.rules = submission && new RuleCases(submission, starter, running, this.own, platform);
    this.tests = submission && new TestsCases(buildOrder(assignment, submission), open);
  }

  async grade(name: RoundName, onCase: () => void): Promise<void> {
    const { assignment, selected } = this.part;
    const due = selected.flatMap(({ cases }) => cases).filter((item) => roundOf(item) === name);
    const cases = assignment.steps
      .flatMap(runCases)
      .filter((item) => !this.handedIn.hopeless && canRun(item, this.abilities) && (name === 'hidden' || !item.hidden));
    const round = {
      cases,
      due: cases.filter((item) => due.includes(item)),
      hidden: cases.some(({ hidden }) => hidden),
    };
    await settled(
      due.map(async (item) => {
        const body = await this.bodyOf(item, round).catch(ourFault);
        this.results.set(item, { name: item.name, ...body, ...(item.hidden && { hidden: true }) });
        onCase();
      }),
    );
    if (name === 'shown') await this.collectNotes(round);
    if (round.hidden)
      await settled(
        selected.flatMap(({ step, cases }) => cases.map((item) => this.carryPastHidden(item, step, round))),
      );
  }

  /** The steps whose cases all have a result. */
  steps(): GradedStep[] {
    const done = this.part.selected.filter(({ cases }) => cases.every((item) => this.results.has(item)));
    const steps = done.map(({ step, cases }) => ({
      step,
      cases: cases.map((item) => ({ item, result: this.results.get(item) as CaseResult })),
    }));
    this.writer.numberSlips(
      steps.flatMap(({ cases }) => cases.map(({ result }) => result)),
      1 + mostSlips * this.part.index,
    );
    return steps.map(withFittingHints);
  }

  remarks(): Remark[] {
    return [...this.notes.values()].flatMap((note) => explainNote(note, this.reader) ?? []);
  }

  private async bodyOf(item: Case, round: Round): Promise<CaseBody> {
    const { writer, rules, tests, handedIn } = this;
    if (handedIn.hopeless?.kind === 'absent') return writer.ofFailure(handedIn.hopeless);
    if ('rule' in item && !(rules && appliesTo(item.rule, this.program.language)))
      return { status: 'skipped', message: 'This rule is not for this language.' };
    if (!canRun(item, this.abilities))
      return {
        status: 'skipped',
        message: 'This case needs more of a program than its language lets stepgrade reach.',
      };
    if (handedIn.hopeless) return writer.ofFailure(handedIn.hopeless);
    if ('scripts' in item) {
      const unwritten = await unwrittenIn(item, round, this.own, this.background);
      if (unwritten) return writer.ofFailure(unwritten);
      const verdict = await this.helped(item, { round });
      return writer.ofTried(item, verdict, await diagnose(item, verdict, this.own, this.part.reference));
    }
    const outcome = 'rule' in item ? await rules?.of(item, round) : await tests?.failureOf(item);
    if (!outcome || 'status' in outcome) return outcome ?? { status: 'passed' };
    return { ...writer.ofFailure(outcome), hint: traitsOf(outcome).fitsHint ? item.hint : undefined };
  }

  private async collectNotes(round: Round): Promise<void> {
    for (const item of round.due)
      for (const { recording } of (await this.own(item, { round }).catch(() => undefined))?.runs ?? [])
        for (const note of recording.notes) if (!this.notes.has(note.code)) this.notes.set(note.code, note);
  }

  /** A shown case may fail only through a function that fails only hidden ones. Nothing but the verdict is taken from that try. */
  private async carryPastHidden(item: Case, step: Step, round: Round): Promise<void> {
    const { status, findings = [] } = this.results.get(item) ?? {};
    const isCredited = step.slipCost !== undefined && findings.every(({ slip }) => slip);
    if (item.hidden || !('scripts' in item) || status !== 'failed' || isCredited) return;
    const verdict = await this.helped(item, { round });
    if (verdict.waitsOn && earns(verdict, step))
      this.results.set(item, {
        name: item.name,
        status: 'carried',
        message: 'Passes once what fails an earlier hidden case works.',
      });
  }
}

function ourFault(error: unknown): CaseBody {
  if (error instanceof UsageError) throw error;
  return {
    status: 'error',
    cause: 'a fault in stepgrade',
    message: `stepgrade itself went wrong, so this is not a grade: ${messageOf(error)}`,
  };
}
