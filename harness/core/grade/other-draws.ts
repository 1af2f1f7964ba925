import { wrongDraw } from '../judge/draws.js';
import { isVague, leastOf, type Pool, type RunCase } from '../model/assignment.js';
import { type Finding, findingOf, gravest, type JudgedRun } from '../model/finding.js';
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

interface Suspect {
  item: RunCase;
  tried: TriedCase;
  run: JudgedRun;
  pool: Pool;
  draw: RecordedDraw;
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
    // What went wrong before the first draw is not chance's doing.
    const isAfterDraw = finding?.aspect === 'logic' && (!('turn' in finding) || finding.turn >= (draw?.turn ?? 0));
    if (pool && draw && isAfterDraw) suspects.push({ item, tried, run, pool, draw });
  }
  const searched = suspects.slice(0, mostSearched);
  for (const suspect of searched) {
    const found = await findFairWay(own, suspect);
    if (found) return found;
  }
  for (const suspect of searched)
    if (await hasWrongRange(own, suspect)) return { tried: blamingDraw(suspects, suspect) };
  return { tried: new Map() };
}

const under = (own: OwnTries, mapping: DrawMapping, item: RunCase): Promise<TriedCase> =>
  tryCase(item, { ...own.subject, mapping }, own.reference);

async function findFairWay(own: OwnTries, { item, run, pool }: Suspect): Promise<OtherDraws | undefined> {
  const all = own.cases.filter(hasDraws);
  const picksLast = all.some(({ scripts }) =>
    scripts.some(({ draws }) => draws.some(({ items, picks }) => picks.includes(items.length - 1))),
  );
  let best: { way: OtherDraws; passes: number } | undefined;
  for (const { mapping, proof, leastDraws = 0 } of fairWays(pool, run.recording.draws, picksLast)) {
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
    if (missesLast || passes <= (best?.passes ?? before.filter(isSound).length)) continue;
    best = { way: { mapping, tried: new Map(all.map((other, index) => [other, after[index] as TriedCase])) }, passes };
    if (passes === all.length) break;
  }
  return best?.way;
}

const drewLast = ({ runs }: TriedCase): boolean =>
  runs.some(({ script }) => script.draws.some(({ items, picks }) => picks.includes(items.length - 1)));

async function hasWrongRange(own: OwnTries, { item, run, pool, draw }: Suspect): Promise<boolean> {
  if (run.findings[0]?.kind === 'draw' || draw.shuffle || draw.unscripted || isVague(pool)) return false;
  for (const mapping of wrongWays(pool, draw)) if (isSound(await under(own, mapping, item))) return true;
  return false;
}

/** Every case that failed after the same draw has that as its mistake. */
function blamingDraw(suspects: Suspect[], proven: Suspect): Map<RunCase, TriedCase> {
  const alike = suspects.filter(
    ({ draw, pool }) => draw.at?.line === proven.draw.at?.line && pool.items.length === proven.pool.items.length,
  );
  return new Map(
    alike.map(({ item, tried, run, pool, draw }) => {
      const findings = [
        findingOf(wrongDraw(pool, draw)),
        ...run.findings.map((finding): Finding => ({ ...finding, consequent: true })),
      ];
      return [item, { runs: [...tried.runs.slice(0, -1), { ...run, findings }] }];
    }),
  );
}
