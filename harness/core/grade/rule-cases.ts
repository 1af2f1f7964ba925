import { languageOf } from '../../languages/index.js';
import { calleesOf, type RuleCase, type RunCase } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { type Failure, gravest, type RuleFailure, traitsOf } from '../model/finding.js';
import { createJob } from '../model/job.js';
import type { Platform } from '../model/platform.js';
import { isFault } from '../model/recording.js';
import type { Submission } from '../model/submission.js';
import { RuleChecker } from '../rules/check.js';
import type { Rule } from '../rules/schema.js';
import { settled } from '../support/lists.js';
import type { RunningProgram } from './run-cases.js';
import { usedSources } from './sources.js';
import { unwrittenIn } from './unwritten.js';
import { findingsOf, isSound, type Round, someCase, type Try, type Verdict } from './verdict.js';

const mostPlaces = 20;

/** Judges one program's source. A program that gets nowhere earns no rule. */
export class RuleCases {
  private check: ((rule: Rule) => Promise<RuleFailure['breaches']>) | undefined;
  private obstacle: Promise<Failure | undefined> | undefined;

  constructor(
    private readonly submission: Submission,
    private readonly starter: FileEntry[],
    private readonly program: RunningProgram,
    private readonly own: Try,
    private readonly platform: Platform,
  ) {}

  /** Gives the rule's breaches, or the failure that keeps every rule from being earned. */
  async failureOf({ rule, name }: RuleCase, round: Round): Promise<Failure | undefined> {
    this.check ??= this.openChecker();
    this.obstacle ??= this.findObstacle(round);
    const [breaches, obstacle] = await settled([this.check(rule), this.obstacle]);
    if (obstacle || breaches.length === 0) return obstacle;
    return { kind: 'rule', name, message: rule.message, style: rule.style, breaches: breaches.slice(0, mostPlaces) };
  }

  private openChecker(): (rule: Rule) => Promise<RuleFailure['breaches']> {
    const { submission, platform, starter } = this;
    const [{ language }, sources] = [submission.program, usedSources(submission)];
    const checker = platform
      .parserFor(languageOf(language).grammar ?? '')
      .then((parse) => new RuleChecker(language, parse, sources, starter));
    return async (rule) => (await checker).check(rule);
  }

  /** The language itself says whether a file loads: a tolerant parser would let some through. */
  private async findObstacle(round: Round): Promise<Failure | undefined> {
    const { own, program } = this;
    const [first] = round.cases;
    if (!first) {
      const { abilities } = languageOf(this.submission.program.language);
      const { ending } = await program.runner.run(
        createJob(abilities.includes('calls') ? { call: [] } : {}),
        () => undefined,
      );
      return isFault(ending) && traitsOf(ending).scope === 'submission' ? ending : undefined;
    }
    const calls = round.cases.some((item) => calleesOf(item).length > 0);
    const isWritten = async (verdict: Verdict, item: RunCase): Promise<boolean> =>
      calleesOf(item).length > 0 &&
      findingsOf(verdict).every((finding) => traitsOf(finding).scope === 'case') &&
      !(await unwrittenIn(item, round, own, program.background));
    if ((await someCase(round, own, getsSomewhere)) && (!calls || (await someCase(round, own, isWritten))))
      return undefined;
    const finding = gravest(findingsOf(await own(first, { round })));
    return finding && traitsOf(finding).scope === 'submission' ? finding : { kind: 'unstarted' };
  }
}

/** Whether the program did more than crash or end in silence. */
function getsSomewhere(verdict: Verdict): boolean {
  return (
    isSound(verdict) ||
    verdict.runs.some(
      ({ recording: { turns, ending, returned, checks } }) =>
        turns.length > 1 ||
        ending.kind === 'waiting' ||
        (!isFault(ending) && turns[0]?.printed !== '') ||
        [...returned, ...checks.map(({ value = null }) => value)].some((value) => value !== null),
    )
  );
}
