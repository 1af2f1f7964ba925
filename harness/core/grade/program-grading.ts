import { languageOf } from '../../languages/index.js';
import { type Diagnosis, diagnose, type Tracer } from '../diagnose/diagnose.js';
import { type Code, withSource } from '../diagnose/locate.js';
import { addSmallEdit } from '../diagnose/small-edit/search.js';
import { findWhy, type ShownCase } from '../diagnose/why.js';
import type { SharedReference } from '../generate/examples.js';
import { type Assignment, type Case, type RunCase, runCases, type Step } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import type { Failure } from '../model/finding.js';
import type { GradedCase, GradedNote, GradedStep } from '../model/graded.js';
import type { Ability, ProgramSpec } from '../model/language.js';
import type { Location } from '../model/location.js';
import type { OpenProgram, Platform } from '../model/platform.js';
import type { Runner } from '../model/recording.js';
import type { Submission } from '../model/submission.js';
import { appliesTo } from '../rules/check.js';
import { starterLinesOf } from '../source/work.js';
import { messageOf, UsageError } from '../support/errors.js';
import { settled } from '../support/lists.js';
import { worthTracing } from '../trace/choose.js';
import { traceCase } from '../trace/trace-case.js';
import { viewOf } from '../trace/view.js';
import { buildOrder, canRun, moduleAbilities } from './abilities.js';
import { backgroundOf, type ProgramBackground } from './background.js';
import { type CaseBody, numberSlips, ofFailure, ofVerdict } from './graded-case.js';
import { lackIn } from './lack-of-work.js';
import { retry, withOwnCode } from './retry.js';
import { RuleCases } from './rule-cases.js';
import type { RunningProgram } from './run-cases.js';
import type { StepToScore } from './score.js';
import type { Selected } from './select.js';
import { TestsCases } from './tests-cases.js';
import { unwrittenIn } from './unwritten.js';
import { sameSeed } from './variants/same-seed.js';
import { soundProperty } from './variants/sound-property.js';
import { standIns } from './variants/stand-ins.js';
import { earns, type Round, type Try, type Verdict } from './verdict.js';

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
  saysWhy: boolean;
  /** The cases that are traced whatever their verdict. */
  traced: Set<RunCase>;
  onHang: ((hang: Hang) => void) | undefined;
}

/** A shown case whose run would not end. It has no verdict yet. */
export interface Hang {
  step: string;
  name: string;
  at: Location | undefined;
}

/** What is being graded. A reference module has no submission. */
export interface ProgramToGrade {
  runner: Runner;
  open: OpenProgram;
  submission?: Submission | undefined;
  /** Set when the program was not handed in. */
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

export interface FinishedStep extends StepToScore<GradedCase> {
  program: Pick<GradedStep, 'language' | 'command'>;
}

/** Gives each selected case of one program its result. */
export class ProgramGrading {
  /** The first with each code, from the shown cases. */
  readonly notes: GradedNote[] = [];
  private readonly program: FinishedStep['program'];
  private readonly abilities: Ability[];
  private readonly code: Code;
  private readonly background: ProgramBackground;
  private readonly running: RunningProgram;
  private readonly own: Try;
  private readonly helped: Try;
  private readonly rules: RuleCases | undefined;
  private readonly tests: TestsCases | undefined;
  private readonly outcomes = new Map<Case, Verdict | CaseBody>();
  private lack: Promise<Failure | undefined> | undefined;
  private readonly diagnoses = new Map<Case, Diagnosis>();

  constructor(
    private readonly part: AssignmentPart,
    private readonly handedIn: ProgramToGrade,
  ) {
    const { assignment, starter, reference, platform } = part;
    const { runner, open, submission } = handedIn;
    const { language, run, main } = submission?.program ?? (assignment.programs[0] as ProgramSpec);
    this.program = { language, command: submission ? (run ?? main) : 'reference' };
    this.abilities = submission ? languageOf(language).abilities : moduleAbilities;
    this.code = { files: submission?.files ?? [] };
    this.background = backgroundOf(assignment, submission, platform.parserFor, starter);
    const running = { runner, background: this.background, reference, onHang: this.tellOfHang };
    this.running = running;
    const followsThrough = part.followThrough && this.abilities.includes('standIns');
    this.own = withOwnCode(running);
    const variants = [
      soundProperty(assignment, reference),
      ...(followsThrough ? [standIns(assignment.steps, reference)] : []),
      sameSeed(assignment, reference, running),
    ];
    this.helped = retry(this.own, variants, this.background);
    this.rules = this.background.source && new RuleCases(this.background.source, running, this.own);
    this.tests = submission && new TestsCases(buildOrder(assignment, submission), open);
  }

  /** `onStep` is called whenever all the cases of a step have an outcome. */
  async grade(name: RoundName, onStep: () => void): Promise<void> {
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
        this.outcomes.set(item, await this.outcomeOf(item, round).catch(ourFault));
        if (this.finished().some((step) => step.cases.includes(item))) onStep();
      }),
    );
    if (await this.lack?.catch(() => true)) return;
    if (name === 'shown') await this.collectNotes(round);
    if (round.hidden)
      await settled(
        selected.flatMap(({ step, cases }) => cases.map((item) => this.carryPastHidden(item, step, round))),
      );
    // All that is scored of this round is now settled, and no later round has begun.
    const { source } = this.background;
    if (source && source.starterFiles.length > 0) this.code.starterLines ??= await starterLinesOf(source);
    const { saysWhy, traced } = this.part;
    const played = assignment.steps.map((step) =>
      this.played(runCases(step).filter((item) => round.due.includes(item))),
    );
    const chosen = worthTracing(saysWhy ? played : [], this.code);
    await settled(round.due.map((item) => this.diagnose(item, chosen.has(item) || traced.has(item))));
    if (name === 'shown' && saysWhy) await this.sayWhy(round);
  }

  steps(): FinishedStep[] {
    const steps = this.finished().map(({ step, cases }) => ({
      step,
      program: this.program,
      cases: cases.map((item) => ({ item, result: this.gradedCase(item) })),
    }));
    numberSlips(
      steps.flatMap(({ cases }) => cases.map(({ result }) => result)),
      1 + mostSlips * this.part.index,
    );
    return steps;
  }

  private readonly tellOfHang: NonNullable<RunningProgram['onHang']> = (item, { round }, at) => {
    const step = this.part.selected.find(({ cases }) => cases.includes(item))?.step;
    if (step && !round.hidden)
      this.part.onHang?.({ step: step.id, name: item.name, at: withSource(at, this.code.files) });
  };

  private finished(): Selected[] {
    return this.part.selected.filter(({ cases }) => cases.every((item) => this.outcomes.has(item)));
  }

  private async outcomeOf(item: Case, round: Round): Promise<Verdict | CaseBody> {
    const { rules, code } = this;
    const { hopeless } = this.handedIn;
    if (hopeless) return ofFailure(hopeless, code);
    if ('rule' in item && !(rules && appliesTo(item.rule, this.program.language)))
      return { status: 'skipped', skipped: 'rule' };
    if (!canRun(item, this.abilities)) return { status: 'skipped', skipped: 'ability' };
    const { source } = this.background;
    this.lack ??= source ? lackIn(source, this.part.assignment, round, this.own) : Promise.resolve(undefined);
    // The source is parsed while the case runs.
    const [outcome, lack] = await settled([this.judged(item, round), this.lack]);
    return lack ? ofFailure(lack, code) : outcome;
  }

  private async judged(item: Case, round: Round): Promise<Verdict | CaseBody> {
    const { rules, tests, code } = this;
    if ('scripts' in item) {
      const unwritten = await unwrittenIn(item, round, this.own, this.background);
      return unwritten ? ofFailure(unwritten, code) : this.helped(item, { round });
    }
    const failure = await ('rule' in item ? rules?.failureOf(item, round) : tests?.failureOf(item));
    return failure ? ofFailure(failure, code) : { status: 'passed' };
  }

  private verdictOn(item: Case): Verdict | undefined {
    const outcome = this.outcomes.get(item);
    return outcome && 'way' in outcome ? outcome : undefined;
  }

  private async collectNotes(round: Round): Promise<void> {
    const { language } = this.program;
    for (const item of round.due)
      for (const { recording } of (await this.own(item, { round }).catch(() => undefined))?.runs ?? [])
        for (const note of recording.notes)
          if (!this.notes.some(({ code }) => code === note.code))
            this.notes.push({ ...note, language, at: withSource(note.at, this.code.files) });
  }

  /** A shown case may fail only through a function that fails only hidden ones. Nothing but the status is taken from that try. */
  private async carryPastHidden(item: Case, step: Step, round: Round): Promise<void> {
    const shown = this.verdictOn(item);
    if (item.hidden || !('scripts' in item) || !shown || earns(shown, step)) return;
    const verdict = await this.helped(item, { round });
    if (verdict.waitsOn && earns(verdict, step)) this.outcomes.set(item, { status: 'carried' });
  }

  private async diagnose(item: RunCase, isTraced: boolean): Promise<void> {
    const verdict = this.verdictOn(item);
    // A trace would show the values that the test's author keeps back.
    if (!verdict || item.scripts[0]?.test?.onlySays !== undefined) return;
    const tracer: Tracer | undefined = isTraced ? (run) => traceCase(item, verdict, run, this.running) : undefined;
    this.diagnoses.set(item, await diagnose(item, verdict, this.own, this.part.reference, tracer));
  }

  private played(items: RunCase[]): ShownCase[] {
    return items.flatMap((item) => {
      const verdict = this.verdictOn(item);
      return verdict ? [{ item, verdict, ...this.diagnoses.get(item) }] : [];
    });
  }

  private async sayWhy(round: Round): Promise<void> {
    const { source } = this.background;
    const shown = this.played(round.due);
    if (!source) return;
    const whys = await findWhy(shown, source, this.code);
    const { runner, open } = this.handedIn;
    const { assignment, reference } = this.part;
    const order = buildOrder(assignment, source.submission);
    const program = { runner, open, order, reference, background: this.background };
    // A search that breaks has found nothing, and the verdicts stand.
    await addSmallEdit(whys, shown, round, program, this.code).catch(() => {});
    for (const [item, why] of whys) this.diagnoses.set(item, { ...this.diagnoses.get(item), why });
  }

  private gradedCase(item: Case): GradedCase {
    const verdict = this.verdictOn(item);
    const body = verdict
      ? ofVerdict(item as RunCase, verdict, this.diagnoses.get(item) ?? {}, this.code)
      : (this.outcomes.get(item) as CaseBody);
    const { name, hint, hidden } = item;
    const { trace } = this.diagnoses.get(item) ?? {};
    const view = verdict && trace && viewOf(trace, this.code.files);
    return { name, ...body, ...(body.findings && { hint }), ...(hidden && { hidden }), ...(view && { trace: view }) };
  }
}

function ourFault(error: unknown): CaseBody {
  if (error instanceof UsageError) throw error;
  return { status: 'error', error: messageOf(error) };
}
