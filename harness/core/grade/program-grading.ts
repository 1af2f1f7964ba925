import { languageOf } from '../../languages/index.js';
import { explainNote, type Reader } from '../feedback/explain.js';
import type { SharedReference } from '../generate/examples.js';
import type { Assignment, Case, RunCase, Step } from '../model/assignment.js';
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
import { type CaseBody, CaseWriter, withFittingHints } from './case-result.js';
import { earns, FollowThrough } from './follow-through.js';
import { OwnTries } from './own-tries.js';
import { RuleCases } from './rule-cases.js';
import type { GradedStep } from './score.js';
import type { Selected } from './select.js';
import { TestsCases } from './tests-cases.js';
import { backgroundOf, type TriedCase } from './try-case.js';
import { unwrittenIn } from './unwritten.js';

/** What is the same for every submission of one program of an assignment. */
export interface ProgramBrief {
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
export interface Entrant {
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
export type Round = (typeof rounds)[number];
const roundOf = (item: Case): Round => (item.hidden ? 'hidden' : 'tests' in item ? 'tests' : 'shown');

/** The slips of each program have numbers of their own. */
const mostSlips = 100_000;

/** Gives each selected case of one program its result. */
export class ProgramGrading {
  private readonly program: ProgramSpec;
  private readonly abilities: Ability[];
  private readonly reader: Reader;
  private readonly own: OwnTries;
  private readonly writer: CaseWriter;
  private readonly rules: RuleCases | undefined;
  private readonly tests: TestsCases | undefined;
  private readonly results = new Map<Case, CaseResult>();
  private readonly notes = new Map<string, Note>();

  constructor(
    private readonly brief: ProgramBrief,
    private readonly entrant: Entrant,
  ) {
    const { assignment, starter, reference, platform } = brief;
    const { runner, open, submission } = entrant;
    this.program = submission?.program ?? (assignment.programs[0] as ProgramSpec);
    const language = languageOf(this.program.language);
    const command = submission ? (this.program.run ?? this.program.main) : 'reference';
    this.abilities = submission ? language.abilities : moduleAbilities;
    this.reader = { language, starter, command, files: submission?.files ?? [] };
    this.own = new OwnTries(
      assignment,
      { runner, background: backgroundOf(assignment, submission) },
      this.abilities,
      reference,
    );
    this.writer = new CaseWriter(this.reader, () => this.own.rightFunctions());
    this.rules = submission && new RuleCases(submission, starter, this.own, platform);
    this.tests = submission && new TestsCases(buildOrder(assignment, submission), open);
  }

  async grade(round: Round, onCase: () => void): Promise<void> {
    const { own, brief } = this;
    const selected = brief.selected.flatMap(({ step, cases }) => cases.map((item) => ({ step, item })));
    const due = selected.filter(({ item }) => roundOf(item) === round);
    if (round === 'hidden') own.admitHidden();
    const played = this.entrant.hopeless ? [] : own.cases.filter((item) => due.some((other) => other.item === item));
    const followThrough =
      brief.followThrough && this.abilities.includes('standIns') ? new FollowThrough(own, brief.starter) : undefined;
    // A fault of ours in `begin` shows again in the case that it belongs to.
    const begun = own.begin(played).catch(() => {});
    const tried = (item: RunCase, step: Step): Promise<TriedCase> =>
      begun.then(() => followThrough?.of(item, step) ?? own.of(item));
    await settled(
      due.map(async ({ step, item }) => {
        const body = await this.bodyOf(item, (scripted) => tried(scripted, step)).catch(ourFault);
        this.results.set(item, { name: item.name, ...body, ...(item.hidden && { hidden: true }) });
        onCase();
      }),
    );
    if (round === 'shown') await this.collectNotes(played);
    if (round === 'hidden' && followThrough && own.cases.some(({ hidden }) => hidden) && !this.entrant.hopeless)
      await settled(selected.map(({ step, item }) => this.carryPastHidden(item, step, followThrough)));
  }

  /** The steps whose cases all have a result. */
  steps(): GradedStep[] {
    const done = this.brief.selected.filter(({ cases }) => cases.every((item) => this.results.has(item)));
    const steps = done.map(({ step, cases }) => ({
      step,
      cases: cases.map((item) => ({ item, result: this.results.get(item) as CaseResult })),
    }));
    this.writer.numberSlips(
      steps.flatMap(({ cases }) => cases.map(({ result }) => result)),
      1 + mostSlips * this.brief.index,
    );
    return steps.map(withFittingHints);
  }

  remarks(): Remark[] {
    return [...this.notes.values()].flatMap((note) => explainNote(note, this.reader) ?? []);
  }

  private async bodyOf(item: Case, tried: (item: RunCase) => Promise<TriedCase>): Promise<CaseBody> {
    const { writer, rules, tests, entrant } = this;
    if (entrant.hopeless?.kind === 'absent') return writer.ofFailure(entrant.hopeless);
    if ('rule' in item && !(rules && appliesTo(item.rule, this.program.language)))
      return { status: 'skipped', message: 'This rule is not for this language.' };
    if (!canRun(item, this.abilities))
      return {
        status: 'skipped',
        message: 'This case needs more of a program than its language lets stepgrade reach.',
      };
    if (entrant.hopeless) return writer.ofFailure(entrant.hopeless);
    if ('scripts' in item) {
      const played = await tried(item);
      const unwritten = entrant.submission && (await unwrittenIn(item, played, entrant.submission, this.own));
      return unwritten ? writer.ofFailure(unwritten) : writer.ofTried(item, played);
    }
    const outcome = 'rule' in item ? await rules?.of(item) : await tests?.failureOf(item);
    if (!outcome || 'status' in outcome) return outcome ?? { status: 'passed' };
    return { ...writer.ofFailure(outcome), hint: traitsOf(outcome).fitsHint ? item.hint : undefined };
  }

  private async collectNotes(cases: RunCase[]): Promise<void> {
    for (const item of cases)
      for (const { recording } of (await this.own.of(item).catch(() => undefined))?.runs ?? [])
        for (const note of recording.notes) if (!this.notes.has(note.code)) this.notes.set(note.code, note);
  }

  /** A shown case may fail only through a function that fails only hidden ones. Nothing but the verdict is taken from that try. */
  private async carryPastHidden(item: Case, step: Step, followThrough: FollowThrough): Promise<void> {
    const { status, findings = [] } = this.results.get(item) ?? {};
    const isCredited = step.slipCost !== undefined && findings.every(({ slip }) => slip);
    if (
      item.hidden ||
      !('scripts' in item) ||
      status !== 'failed' ||
      isCredited ||
      !(await followThrough.failsHiddenBefore(step))
    )
      return;
    if (earns(await followThrough.of(item, step), step))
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
