import { calleesOf, type RuleCase, type RunCase } from '../model/assignment.js';
import { type Failure, gravest, traitsOf } from '../model/finding.js';
import { createJob } from '../model/job.js';
import { isFault } from '../model/recording.js';
import { RuleChecker } from '../rules/check.js';
import type { Source } from '../source/source.js';
import { usedFiles } from '../source/used.js';
import { settled } from '../support/lists.js';
import { showsLife } from './lack-of-work.js';
import type { RunningProgram } from './run-cases.js';
import { unwrittenIn } from './unwritten.js';
import { findingsOf, isSound, type Round, someCase, type Try, type Verdict } from './verdict.js';

const mostPlaces = 20;

/** Judges one program's source. A program that gets nowhere earns no rule. */
export class RuleCases {
  private checker: Promise<RuleChecker> | undefined;
  private obstacle: Promise<Failure | undefined> | undefined;

  constructor(
    private readonly source: Source,
    private readonly program: RunningProgram,
    private readonly own: Try,
  ) {}

  /** Gives the rule's breaches, or the failure that keeps every rule from being earned. */
  async failureOf({ rule, name }: RuleCase, round: Round): Promise<Failure | undefined> {
    const { source } = this;
    this.checker ??= Promise.all([usedFiles(source), source.starter()]).then(
      ([files, starter]) => new RuleChecker(source.submission.program.language, files, starter),
    );
    this.obstacle ??= this.findObstacle(round);
    const [breaches, obstacle] = await settled([this.checker.then((checker) => checker.check(rule)), this.obstacle]);
    if (obstacle || breaches.length === 0) return obstacle;
    return { kind: 'rule', name, message: rule.message, style: rule.style, breaches: breaches.slice(0, mostPlaces) };
  }

  /** The language itself says whether a file loads: a tolerant parser would let some through. */
  private async findObstacle(round: Round): Promise<Failure | undefined> {
    const { own, program } = this;
    const [first] = round.cases;
    if (!first) {
      const { abilities } = this.source.language;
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

const getsSomewhere = (verdict: Verdict): boolean => isSound(verdict) || showsLife(verdict);
