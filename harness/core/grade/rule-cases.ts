import { languageOf } from '../../languages/index.js';
import { withSource } from '../feedback/locate.js';
import { calleesOf, type RuleCase, type RunCase } from '../model/assignment.js';
import type { FileEntry } from '../model/file.js';
import { type Failure, gravest, traitsOf } from '../model/finding.js';
import { createJob } from '../model/job.js';
import type { Platform } from '../model/platform.js';
import { isFault } from '../model/recording.js';
import type { Remark } from '../model/result.js';
import type { Submission } from '../model/submission.js';
import { RuleChecker } from '../rules/check.js';
import type { Rule } from '../rules/schema.js';
import { settled } from '../support/lists.js';
import type { CaseBody } from './case-result.js';
import type { OwnTries } from './own-tries.js';
import { usedSources } from './sources.js';
import { findingsOf, isSound, type TriedCase } from './try-case.js';
import { unwrittenIn } from './unwritten.js';

const mostPlaces = 20;

/** Judges one program's source. A program that gets nowhere earns no rule. */
export class RuleCases {
  private check: ((rule: Rule) => Promise<Remark[]>) | undefined;
  private obstacle: Promise<Failure | undefined> | undefined;

  constructor(
    private readonly submission: Submission,
    private readonly starter: FileEntry[],
    private readonly own: OwnTries,
    private readonly platform: Platform,
  ) {}

  /** Gives the failure that keeps every rule from being earned, if there is one. */
  async of({ rule, hint, name }: RuleCase): Promise<CaseBody | Failure> {
    const { submission } = this;
    this.check ??= this.openChecker();
    this.obstacle ??= this.findObstacle();
    const [remarks, obstacle] = await settled([this.check(rule), this.obstacle]);
    const places = remarks
      .slice(0, mostPlaces)
      .map(({ message, location }) => ({ message, location: withSource(location, submission.files) }));
    const [first] = places;
    if (obstacle || !first) return obstacle ?? { status: 'passed' };
    const found = { ...first, cause: `breaks the rule "${name}"` };
    return {
      status: 'failed',
      ...found,
      hint,
      evidence: places.length > 1 ? { places } : {},
      findings: [{ aspect: 'logic', ...found }],
      complete: true,
    };
  }

  private openChecker(): (rule: Rule) => Promise<Remark[]> {
    const { submission, platform, starter } = this;
    const [{ language }, sources] = [submission.program, usedSources(submission)];
    if (platform.rulesApart) return platform.rulesApart(language, sources, starter);
    const checker = platform
      .parserFor(languageOf(language).grammar ?? '')
      .then((parse) => new RuleChecker(language, parse, sources, starter));
    return async (rule) => (await checker).check(rule);
  }

  /** The language itself says whether a file loads: a tolerant parser would let some through. */
  private async findObstacle(): Promise<Failure | undefined> {
    const { own } = this;
    const [first] = own.cases;
    if (!first) {
      const { abilities } = languageOf(this.submission.program.language);
      const { ending } = await own.subject.runner.run(
        createJob(abilities.includes('calls') ? { call: [] } : {}),
        () => undefined,
      );
      return isFault(ending) && traitsOf(ending).scope === 'submission' ? ending : undefined;
    }
    const calls = own.cases.some((item) => calleesOf(item).length > 0);
    const isWritten = async (tried: TriedCase, item: RunCase): Promise<boolean> =>
      calleesOf(item).length > 0 &&
      findingsOf(tried).every((finding) => traitsOf(finding).scope === 'case') &&
      !(await unwrittenIn(item, tried, this.submission, own));
    if ((await own.some(getsSomewhere)) && (!calls || (await own.some(isWritten)))) return undefined;
    const finding = gravest(findingsOf(await own.of(first)));
    return finding && traitsOf(finding).scope === 'submission' ? finding : { kind: 'unstarted' };
  }
}

/** Whether the program did more than crash or end in silence. */
function getsSomewhere(tried: TriedCase): boolean {
  return (
    isSound(tried) ||
    tried.runs.some(
      ({ recording: { turns, ending, returned, checks } }) =>
        turns.length > 1 ||
        ending.kind === 'waiting' ||
        (!isFault(ending) && turns[0]?.printed !== '') ||
        [...returned, ...checks.map(({ value = null }) => value)].some((value) => value !== null),
    )
  );
}
