import { setImmediate } from 'node:timers/promises';
import { explain } from '../feedback/explain.js';
import { withSource } from '../feedback/locate.js';
import type { Words } from '../feedback/wording.js';
import type { Failure } from '../judge/failure.js';
import type { CaseResult } from '../result/result.js';
import { appliesTo, RuleChecker } from '../rules/check.js';
import { createJob } from '../run/job.js';
import { createRecording, type Runner } from '../run/recording.js';
import type { RuleCase, Run, RunCase, Step } from '../spec/assignment.js';
import type { Submission } from '../submission/submission.js';
import type { FileEntry } from '../support/files.js';
import { type Abilities, canRun, type Marking } from './marking.js';
import { lackOfWork, usedSources } from './sources.js';

/** What is being graded. A reference module has no submission. */
export interface Candidate {
  runner: Runner;
  abilities: Abilities;
  words: Words;
  submission?: Submission | undefined;
}

type Body = Omit<CaseResult, 'name'>;
const mostPlaces = 20;

/** Gives each case of one candidate its status and its words. */
export class CaseResults {
  /** Set when no case can pass, whatever it asks. */
  readonly hopeless: Failure | undefined;
  private checker: RuleChecker | undefined;
  private unloadable: Promise<Failure | undefined> | undefined;

  constructor(
    private readonly candidate: Candidate,
    private readonly marking: Marking,
    private readonly starter: FileEntry[],
  ) {
    const kind = candidate.submission && lackOfWork(candidate.submission, starter);
    this.hopeless = kind && { kind };
  }

  async ofRun(item: RunCase, step: Step): Promise<Body> {
    if (!canRun(item, this.candidate.abilities))
      return {
        status: 'skipped',
        message: 'This case needs more of a program than its language lets stepgrade reach.',
      };
    if (this.hopeless) return this.failedBy(this.hopeless);
    const { waitsOn, shrunk, ...tried } = await this.marking.mark(item, step);
    if (!tried.verdict)
      return waitsOn
        ? {
            status: 'carried',
            waitsOn,
            message: `Passes once ${waitsOn.join(' and ')} ${waitsOn.length > 1 ? 'work' : 'works'}.`,
          }
        : { status: 'passed' };
    const verdict = (await shrunk?.())?.verdict ?? tried.verdict;
    const { words, submission } = this.candidate;
    const command = submission?.program.run ?? submission?.program.main ?? 'reference';
    const isAboutTheCase = !['syntax', 'build', 'missing', 'unwritten', 'parameters'].includes(verdict.failure.kind);
    return {
      status: 'failed',
      ...explain(verdict, words, command, submission?.files ?? []),
      hint: isAboutTheCase ? item.hint : undefined,
      waitsOn,
    };
  }

  async ofRule({ rule, hint, name }: RuleCase): Promise<Body> {
    const { submission } = this.candidate;
    if (!submission || !appliesTo(rule, submission.program.language))
      return { status: 'skipped', message: 'This rule is not for this language.' };
    this.unloadable ??= this.hopeless ? Promise.resolve(this.hopeless) : this.load();
    this.unloadable.catch(() => {});
    // Once the first runs have been started, parsing overlaps with the start of their runtime.
    await setImmediate();
    this.checker ??= new RuleChecker(submission.program.language, usedSources(submission), this.starter);
    const places = this.checker
      .check(rule)
      .slice(0, mostPlaces)
      .map(({ message, location }) => ({ message, location: withSource(location, submission.files) }));
    const failure = await this.unloadable;
    if (failure) return this.failedBy(failure);
    const [first] = places;
    return first
      ? {
          status: 'failed',
          ...first,
          cause: `breaks the rule "${name}"`,
          hint,
          evidence: places.length > 1 ? { places } : {},
        }
      : { status: 'passed' };
  }

  /** The language itself says whether a file parses: a tolerant parser would let some through. */
  private async load(): Promise<Failure | undefined> {
    const { runner, abilities } = this.candidate;
    const { ending } = await runner.run(createJob(abilities.calls ? { call: [] } : {}), () => undefined);
    if (ending.kind === 'syntax' || ending.kind === 'build') return ending;
    return (await this.marking.wroteNothing()) ? { kind: 'unstarted' } : undefined;
  }

  private failedBy(failure: Failure): Body {
    const { words, submission } = this.candidate;
    const verdict = {
      failure,
      run: { draws: [] } as unknown as Run,
      recording: createRecording({ kind: 'waiting' }),
      earlier: [],
    };
    return { status: 'failed', ...explain(verdict, words, '', submission?.files ?? []) };
  }
}
