/** Looks for one small edit that makes all shown cases pass. Counts alone bound the search, so it repeats. */
import { changedLines } from '../../edits/edit.js';
import type { Mend } from '../../edits/mends.js';
import { type RunningProgram, runCase } from '../../grade/run-cases.js';
import { isSound, lastRun, type Round, type Verdict } from '../../grade/verdict.js';
import { calleesOf, type RunCase } from '../../model/assignment.js';
import { type Finding, gravest, traitsOf } from '../../model/finding.js';
import type { Why } from '../../model/why.js';
import { usedFiles } from '../../source/used.js';
import { settled } from '../../support/lists.js';
import { clip } from '../../support/text.js';
import { blame, type Code, withSource } from '../locate.js';
import type { ShownCase } from '../why.js';
import { likeliestMends } from './likeliest.js';
import { type Editable, openTrials } from './trials.js';

/** A try that runs into its time limit counts as this many. */
const costOfHang = 8;
const longestSource = 50_000;
/** On fewer runs than this, an edit of a correct line often fits by luck. */
const fewestWitnesses = 3;
const namesItsLine = ['memory', 'draw', 'same-seed', 'open-file'];

const findingIn = ({ verdict, simplest }: ShownCase): Finding =>
  gravest((simplest ?? lastRun(verdict)).findings) as Finding;

const runsIn = (cases: ShownCase[]): number => cases.flatMap(({ item }) => item.scripts).length;

/** Adds the edit and its line to each `Why`, if there is one. `round` is the shown one. */
export async function addSmallEdit(
  whys: Map<RunCase, Why>,
  shown: ShownCase[],
  round: Round,
  program: RunningProgram & Editable,
  code: Code,
): Promise<void> {
  const { source } = program.background;
  const rules = source?.language.editTrials;
  const failing = shown.filter(({ verdict }) => !isSound(verdict));
  const lead = failing.find(({ item }) => !whys.get(item)?.lines.cause);
  const isBeyondEdits = (finding: Finding): boolean =>
    traitsOf(finding).scope !== 'case' || namesItsLine.includes(finding.kind) || Boolean(finding.spoiledAt);
  if (!source || !rules || !lead || shown.length < round.due.length || failing.map(findingIn).some(isBeyondEdits))
    return;

  // An edit must pass every shown case, and a test framework takes longer to load than a try may run.
  if (round.cases.some(({ scripts }) => scripts[0]?.test)) return;

  if (runsIn(shown) < fewestWitnesses) return;

  const files = (await usedFiles(source)).filter(
    ({ path, text }) => text.length <= longestSource && !code.files.find((file) => file.path === path)?.provided,
  );
  const near = blame(findingIn(lead), lead.simplest ?? lastRun(lead.verdict), code);
  const mends = likeliestMends(files, source.language, { ran: lead.trace?.counts, near, code }).slice(0, rules.tries);
  const trials = openTrials(mends, files, program, rules);
  const ways = new Map(shown.map(({ item, verdict }) => [item, verdict.way]));
  const suspects = failing.map(({ item, simplest }) => {
    if (!simplest) return item;
    const { generate: _, ...written } = item;
    return { ...written, scripts: [simplest.script] };
  });
  const tryOn = (mend: Mend): ((item: RunCase) => Promise<Verdict>) => {
    const runner = { run: trials.runOf(mend), close: trials.close };
    return (item) => runCase(item, { ...program, runner }, { ...ways.get(item), standIns: undefined, round });
  };
  const rest = round.cases.filter((item) => !suspects.includes(item));
  const mend = await firstToPass(mends, [...suspects, ...rest], tryOn, rules.tries).finally(trials.close);
  if (!mend) return;
  // A case of another function says nothing of the edit, unless that function holds it.
  const calleeOf = ({ item }: ShownCase): string | undefined => calleesOf(item).at(-1);
  const holders = (files.find(({ path }) => path === mend.file)?.definitions ?? []).filter(
    ({ line, lastLine }) => line <= mend.line && mend.line <= lastLine,
  );
  const reaching = new Set([...failing.map(calleeOf), ...holders.map(({ name }) => name)]);
  if (runsIn(shown.filter((each) => reaching.has(calleeOf(each)))) < fewestWitnesses) return;
  const { before, after } = changedLines(files.find(({ path }) => path === mend.file)?.text ?? '', mend);
  for (const why of whys.values()) {
    why.lines.edit = withSource(mend, code.files);
    why.edit = { before: clip(before, 500), after: clip(after, 500) };
  }
}

/** Each edit is tried on the first case. One that passes it gets the others, in groups that double. */
async function firstToPass(
  mends: Mend[],
  cases: RunCase[],
  tryOn: (mend: Mend) => (item: RunCase) => Promise<Verdict>,
  tries: number,
): Promise<Mend | undefined> {
  let left = tries;
  const fails = async (
    attempt: (item: RunCase) => Promise<Verdict>,
    items: RunCase[],
  ): Promise<RunCase | undefined> => {
    const verdicts = await settled(items.map(attempt));
    for (const { runs } of verdicts)
      for (const { recording } of runs) left -= recording.ending.kind === 'limit' ? costOfHang : 1;
    return items[verdicts.findIndex((verdict) => !isSound(verdict))];
  };
  const atOnce = Math.min(4, Math.ceil(tries / 4));
  for (let next = 0; next < mends.length && left > 0; next += atOnce) {
    const wave = mends.slice(next, next + atOnce).map((mend) => ({ mend, attempt: tryOn(mend) }));
    const first = cases[0] as RunCase;
    const refuted = await settled(wave.map(({ attempt }) => fails(attempt, [first])));
    for (const { mend, attempt } of wave.filter((_, index) => !refuted[index])) {
      const others = cases.filter((item) => item !== first);
      let refuter: RunCase | undefined;
      for (let done = 0; !refuter && done < others.length; done = 2 * done + 1)
        refuter = await fails(attempt, others.slice(done, 2 * done + 1));
      if (!refuter) return mend;
      // It tells right from nearly right, so the next edit that gets this far meets it first.
      cases.splice(1, 0, ...cases.splice(cases.indexOf(refuter), 1));
      if (left <= 0) return undefined;
    }
  }
  return undefined;
}
