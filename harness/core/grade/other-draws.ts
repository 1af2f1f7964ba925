import { judgeDraws, wrongDraw } from '../judge/draws.js';
import { isVague, leastOf, type Pool, type RunCase } from '../model/assignment.js';
import { type Failure, type Finding, findingOf, gravest, type JudgedRun } from '../model/finding.js';
import type { RecordedDraw } from '../model/recording.js';
import type { DrawMapping } from '../play/play.js';
import { fairWays, wrongWays } from './draw-mappings.js';
import type { OwnTries } from './own-tries.js';
import { isSound, type TriedCase, tryCase } from './try-case.js';
export interface OtherDraws {
  mapping?: DrawMapping;
  /** The cases that are to be taken otherwise than as written. */
  tried: Map<RunCase, TriedCase>;
}

/** A case whose draw may be to blame for its failure, or that passes although its draw is wrong. */
interface Suspect {
  item: RunCase;
  tried: TriedCase;
  run: JudgedRun;
  pool: Pool;
  draw: RecordedDraw;
  /** What is wrong with the range, where that can be seen. */
  seen: Failure | undefined;
}

const mostSearched = 2;
const hasDraws = ({ scripts }: RunCase): boolean => scripts.some(({ draws }) => draws.length > 0);

/** Where cases with draws fail, finds whether the program draws in another fair way, or from the wrong range. */
export async function tryOtherDraws(own: OwnTries, selected: RunCase[]): Promise<OtherDraws> {
  const suspects: Suspect[] = [];
  for (const item of selected.filter(hasDraws)) {
    const tried = await own.of(item);
    const run = tried.runs.at(-1) as JudgedRun;
    const [[pool], [draw], finding] = [run.script.draws, run.recording.draws, gravest(run.findings)];
    const [seen] = judgeDraws(run.script, run.recording);
    // What went wrong before the first draw is not chance's doing.
    const isAfterDraw = finding?.aspect === 'logic' && (!('turn' in finding) || finding.turn >= (draw?.turn ?? 0));
    if (pool && draw && (isAfterDraw || (seen && isSound(tried))))
      suspects.push({ item, tried, run, pool, draw, seen });
  }
  const [failing, lucky] = [
    suspects.filter(({ tried }) => !isSound(tried)),
    suspects.filter(({ tried }) => isSound(tried)),
  ];
  const searched = [...failing, ...lucky].slice(0, mostSearched);
  for (const suspect of searched) {
    const found = await findFairWay(own, suspect);
    if (!found) continue;
    // One of many ways may fit a case by luck. A wrong range that explains the others too is then the better account.
    const left = failing.find(({ item }) => !isSound(found.tried.get(item) as TriedCase));
    if (!left || !(await hasWrongRange(own, suspect, left))) return found;
    break;
  }
  const blamed = failing.filter(({ seen }) => seen);
  for (const suspect of failing.slice(0, mostSearched).filter(({ seen }) => !seen))
    if (blamed.length === 0 && (await hasWrongRange(own, suspect)))
      blamed.push(...failing.filter((other) => isSameDraw(other, suspect)));
  // A wrong range is charged once. If it fails no case by itself, it fails the first that it passes by luck.
  const [first] = lucky;
  if (first && !(await own.some((tried) => !isSound(tried) && drawsAt(tried, first.draw)))) blamed.push(first);
  return { tried: new Map(blamed.map((suspect) => [suspect.item, blamingDraw(suspect)])) };
}

const isSameDraw = (a: Suspect, b: Suspect): boolean =>
  a.draw.at?.line === b.draw.at?.line && a.pool.items.length === b.pool.items.length;

const drawsAt = ({ runs }: TriedCase, { at }: RecordedDraw): boolean =>
  runs.some(({ recording }) =>
    recording.draws.some((draw) => draw.at?.line === at?.line && draw.at?.file === at?.file),
  );

const under = (own: OwnTries, mapping: DrawMapping, item: RunCase): Promise<TriedCase> =>
  tryCase(item, { ...own.subject, mapping }, own.reference);

async function findFairWay(own: OwnTries, { item, run, pool }: Suspect): Promise<OtherDraws | undefined> {
  const all = own.cases.filter(hasDraws);
  const picksLast = all.some(({ scripts }) =>
    scripts.some(({ draws }) => draws.some(({ items, picks }) => picks.includes(items.length - 1))),
  );
  let best: { way: OtherDraws; passes: number } | undefined;
  for (const { mapping, proof, leastDraws = 0 } of fairWays(run.script.draws, run.recording.draws, picksLast)) {
    const tried = await under(own, mapping, item);
    if (!isSound(tried) || !tried.runs.some(({ recording }) => recording.draws.length >= leastDraws)) continue;
    if (proof && !isSound(await under(own, proof, item))) continue;
    // The mapping must hold for the whole assignment, or one case alone could pass by luck.
    const before = await Promise.all(all.map((other) => own.of(other)));
    const after = await Promise.all(all.map((other) => under(own, mapping, other)));
    const missesLast =
      leastOf(pool) !== undefined &&
      after.some((other) => !isSound(other) && drewLast(other)) &&
      !after.some((other) => isSound(other) && drewLast(other));
    const passes = after.filter(isSound).length;
    if (missesLast || passes <= (best?.passes ?? before.filter(passesFairly).length)) continue;
    best = { way: { mapping, tried: new Map(all.map((other, index) => [other, after[index] as TriedCase])) }, passes };
    if (passes === all.length) break;
  }
  return best?.way;
}

const passesFairly = (tried: TriedCase): boolean =>
  isSound(tried) && tried.runs.every(({ script, recording }) => judgeDraws(script, recording).length === 0);

const drewLast = ({ runs }: TriedCase): boolean =>
  runs.some(({ script }) => script.draws.some(({ items, picks }) => picks.includes(items.length - 1)));

/** Whether one wrong way of drawing makes all these cases pass. */
async function hasWrongRange(own: OwnTries, { item, pool, draw }: Suspect, other?: Suspect): Promise<boolean> {
  if (draw.shuffle || draw.unscripted || isVague(pool)) return false;
  for (const mapping of wrongWays(pool, draw))
    if (isSound(await under(own, mapping, item)) && (!other || isSound(await under(own, mapping, other.item))))
      return true;
  return false;
}

function blamingDraw({ tried, run, pool, draw, seen }: Suspect): TriedCase {
  const rest = run.findings.map((finding): Finding => (isSound(tried) ? finding : { ...finding, consequent: true }));
  return {
    runs: [...tried.runs.slice(0, -1), { ...run, findings: [findingOf(seen ?? wrongDraw(pool, draw)), ...rest] }],
  };
}
