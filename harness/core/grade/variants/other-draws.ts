import { judgeDraws, wrongDraw } from '../../judge/draws.js';
import { isVague, leastOf, type Pool, type RunCase } from '../../model/assignment.js';
import { type Failure, type Finding, findingOf, type JudgedRun } from '../../model/finding.js';
import type { RecordedDraw } from '../../model/recording.js';
import { type DrawMapping, jobFor } from '../../play/play.js';
import { settled } from '../../support/lists.js';
import { remembered } from '../../support/remembered.js';
import {
  failsAfterDraw,
  isAsWritten,
  isSound,
  lastRun,
  type Round,
  someCase,
  type Try,
  type Verdict,
  withLastRun,
} from '../verdict.js';
import { fairWays, wrongWays } from './draw-mappings.js';
import type { Variant } from './variant.js';

interface OtherDraws {
  mapping?: DrawMapping;
  /** The cases that are to be taken otherwise than as written. */
  verdicts: Map<RunCase, Verdict>;
}

/** A case whose draw may be to blame for its failure, or that passes although its draw is wrong. */
interface Suspect {
  item: RunCase;
  verdict: Verdict;
  run: JudgedRun;
  pool: Pool;
  draw: RecordedDraw;
  /** What is wrong with the range, where that can be seen. */
  seen: Failure | undefined;
}

const mostSearched = 2;
const hasDraws = ({ scripts }: RunCase): boolean => scripts.some(({ draws }) => draws.length > 0);

/** The first fair way that is found holds for every later run. */
export const otherDraws: Variant = (before) => {
  let mapping: DrawMapping | undefined;
  const searchIn = remembered(async (round: Round) => {
    // A fault of ours shows again in the case that it belongs to.
    const found = mapping ? undefined : await search(round, before).catch(() => undefined);
    mapping ??= found?.mapping;
    return found?.verdicts;
  });
  return async (item, way) => {
    if (!hasDraws(item)) return before(item, way);
    const changed = (await searchIn(way.round))?.get(item);
    return changed && isAsWritten(way) ? changed : before(item, { ...way, mapping });
  };
};

/** Gives a case's verdict under a mapping, or as written. */
type Under = (item: RunCase, mapping?: DrawMapping) => Promise<Verdict>;

/** Where cases with draws fail, finds whether the program draws in another fair way, or from the wrong range. */
async function search(round: Round, before: Try): Promise<OtherDraws> {
  const under: Under = (item, mapping) => before(item, { round, mapping });
  const due = round.due.filter(hasDraws);
  const suspects: Suspect[] = [];
  for (const [index, verdict] of (await settled(due.map((item) => under(item)))).entries()) {
    // The way in which it deals is known.
    if (verdict.way.mapping) continue;
    const [item, run] = [due[index] as RunCase, lastRun(verdict)];
    const [[pool], [draw]] = [run.script.draws, run.recording.draws];
    const [seen] = judgeDraws(run.script, run.recording);
    if (pool && draw && (failsAfterDraw(verdict) || (seen && isSound(verdict))))
      suspects.push({ item, verdict, run, pool, draw, seen });
  }
  const [failing, lucky] = [
    suspects.filter(({ verdict }) => !isSound(verdict)),
    suspects.filter(({ verdict }) => isSound(verdict)),
  ];
  const searched = [...failing, ...lucky].slice(0, mostSearched);
  for (const suspect of searched) {
    const found = await findFairWay(under, round.cases.filter(hasDraws), suspect);
    if (!found) continue;
    // One of many ways may fit a case by luck. A wrong range that explains the others too is then the better account.
    const left = failing.find(({ item }) => !isSound(found.verdicts.get(item) as Verdict));
    if (!left || !(await hasWrongRange(under, suspect, left))) return found;
    break;
  }
  const blamed = failing.filter(({ seen }) => seen);
  for (const suspect of failing.slice(0, mostSearched).filter(({ seen }) => !seen))
    if (blamed.length === 0 && (await hasWrongRange(under, suspect)))
      blamed.push(...failing.filter((other) => isSameDraw(other, suspect)));
  // A wrong range is charged once. If it fails no case by itself, it fails the first that it passes by luck.
  const [first] = lucky;
  if (first && !(await someCase(round, before, (verdict) => !isSound(verdict) && drawsAt(verdict, first.draw))))
    blamed.push(first);
  return { verdicts: new Map(blamed.map((suspect) => [suspect.item, blamingDraw(suspect)])) };
}

const isSameDraw = (a: Suspect, b: Suspect): boolean =>
  a.draw.at?.line === b.draw.at?.line && a.pool.items.length === b.pool.items.length;

const drawsAt = ({ runs }: Verdict, { at }: RecordedDraw): boolean =>
  runs.some(({ recording }) =>
    recording.draws.some((draw) => draw.at?.line === at?.line && draw.at?.file === at?.file),
  );

async function findFairWay(
  under: Under,
  all: RunCase[],
  { item, run, pool }: Suspect,
): Promise<OtherDraws | undefined> {
  const picksLast = all.some(({ scripts }) =>
    scripts.some(({ draws }) => draws.some(({ items, picks }) => picks.includes(items.length - 1))),
  );
  let best: { way: OtherDraws; passes: number } | undefined;
  for (const { mapping, proof, leastDraws = 0 } of fairWays(run.script.draws, run.recording.draws, picksLast)) {
    const verdict = await under(item, mapping);
    if (!isSound(verdict) || !verdict.runs.some(({ recording }) => recording.draws.length >= leastDraws)) continue;
    if (proof && !isSound(await under(item, proof))) continue;
    // The mapping must hold for the whole assignment, or one case alone could pass by luck.
    const before = await Promise.all(all.map((other) => under(other)));
    const after = await Promise.all(all.map((other) => under(other, mapping)));
    const missesLast =
      leastOf(pool) !== undefined &&
      after.some((other) => !isSound(other) && drewLast(other)) &&
      !after.some((other) => isSound(other) && drewLast(other));
    const passes = after.filter(isSound).length;
    if (
      missesLast ||
      leavesAddedDraws(mapping, after) ||
      passes <= (best?.passes ?? before.filter(passesFairly).length)
    )
      continue;
    best = { way: { mapping, verdicts: new Map(all.map((other, index) => [other, after[index] as Verdict])) }, passes };
    if (passes === all.length) break;
  }
  return best?.way;
}

/** A program that makes one draw for each pick has no use for more. It took the added ones for picks, and passed by luck. */
function leavesAddedDraws(mapping: DrawMapping, verdicts: Verdict[]): boolean {
  const beyondPicks = verdicts
    .filter(isSound)
    .flatMap(({ runs }) => runs)
    .flatMap(({ script, recording }) => {
      const job = jobFor(script);
      return mapping(job).draws.length > job.draws.length ? recording.draws.length - job.draws.length : [];
    });
  return Math.max(...beyondPicks) === 0;
}

const passesFairly = (verdict: Verdict): boolean =>
  isSound(verdict) && verdict.runs.every(({ script, recording }) => judgeDraws(script, recording).length === 0);

const drewLast = ({ runs }: Verdict): boolean =>
  runs.some(({ script }) => script.draws.some(({ items, picks }) => picks.includes(items.length - 1)));

/** Whether one wrong way of drawing makes all these cases pass. */
async function hasWrongRange(under: Under, { item, pool, draw }: Suspect, other?: Suspect): Promise<boolean> {
  if (draw.shuffle || draw.unscripted || isVague(pool)) return false;
  for (const mapping of wrongWays(pool, draw))
    if (isSound(await under(item, mapping)) && (!other || isSound(await under(other.item, mapping)))) return true;
  return false;
}

function blamingDraw({ verdict, run, pool, draw, seen }: Suspect): Verdict {
  const rest = run.findings.map((finding): Finding => (isSound(verdict) ? finding : { ...finding, consequent: true }));
  const findings = [findingOf(seen ?? wrongDraw(pool, draw)), ...rest];
  return withLastRun({ ...verdict, example: undefined }, { findings });
}
