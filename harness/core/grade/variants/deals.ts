/** A case's picks are items, so a program that draws from fewer and fewer of them needs other draws to get them. */
import type { SharedReference } from '../../generate/examples.js';
import type { RunCase } from '../../model/assignment.js';
import { dealingWays } from '../../play/dealing.js';
import { type DrawMapping, jobFor } from '../../play/play.js';
import { groupBy, settled, someInTurn } from '../../support/lists.js';
import { remembered } from '../../support/remembered.js';
import {
  failsAfterDraw,
  isAsWritten,
  isSound,
  lastRun,
  type Round,
  type Try,
  type Verdict,
  type Way,
} from '../verdict.js';
import { rollsNoDice } from './not-dice.js';
import type { Variant } from './variant.js';

/** The verdicts of cases that deal alike, under the way in which the program deals. */
type Dealt = Map<RunCase, Verdict>;

export const deals =
  (reference: SharedReference | undefined): Variant =>
  (before) => {
    const dealerIn = remembered((round: Round) =>
      dealerOf(
        before,
        round.cases.filter(({ generate, scripts }) => !generate && scripts.some(({ draws }) => draws.length > 0)),
        { round },
      ),
    );

    return async (item, way) => {
      const verdict = await before(item, way);
      if (way.mapping || waysFor(verdict).length === 0) return verdict;
      if (!item.generate || !reference) {
        const dealt = await dealerIn(way.round)(item);
        if (dealt && !isAsWritten(way)) return before(item, { ...way, mapping: dealt.way.mapping });
        // The way may show only once something stands in.
        const isAlone = !isAsWritten(way) || !way.round.cases.includes(item);
        return (isAlone ? await dealerOf(before, [item], way)(item) : dealt) ?? verdict;
      }
      if (!failsAfterDraw(verdict)) return verdict;
      const { examples } = await reference.examplesOf(item, item.generate);
      const alone = examples.map(({ script }): RunCase => ({ ...item, generate: undefined, scripts: [script] }));
      const first = alone[verdict.runs.length - 1] as RunCase;
      const mends = async (mapping: DrawMapping): Promise<boolean> => passes(await before(first, { ...way, mapping }));
      if (!(await someInTurn(waysFor(verdict), mends))) return verdict;
      const dealer = dealerOf(before, alone, way);
      const runs = [];
      let lastWay = way;
      for (const [at, one] of alone.entries()) {
        const dealt = await dealer(one);
        const own = dealt ?? (await before(one, way));
        runs.push(lastRun(own));
        if (!isSound(own)) return { runs, way: own.way, example: examples[at] };
        lastWay = dealt?.way ?? lastWay;
      }
      return { runs, way: lastWay };
    };
  };

function waysFor(verdict: Verdict): DrawMapping[] {
  const { script, recording } = lastRun(verdict);
  return script.outcomes ? [] : dealingWays(script.draws, recording.draws);
}

/** A library may choose its method by size. Cases deal alike if they call the same, and each line's first ranges agree. */
function habitOf(verdict: Verdict): string {
  const { script, recording } = lastRun(verdict);
  const byLine = groupBy(recording.draws, ({ at }) => `${at?.file}:${at?.line}`);
  return JSON.stringify([
    script.call?.map((statement) => 'callee' in statement && statement.callee),
    script.draws.map(({ items }) => items.length),
    [...byLine].map(([line, draws]) => [line, draws.slice(0, 2).map(({ range }) => range)]),
  ]);
}

/** A program whose ranges are not those of the way has passed by luck. */
function passes(verdict: Verdict): boolean {
  const { script, recording } = lastRun(verdict);
  const given = verdict.way.mapping?.(jobFor(script)).draws ?? [];
  const drewAsGiven = recording.draws.every(
    ({ range }, at) => range === undefined || range === (given[at]?.count ?? range),
  );
  return isSound(verdict) && drewAsGiven;
}

/** Gives the verdict on one of these cases, where it is to be taken otherwise than as written. */
function dealerOf(before: Try, cases: RunCase[], way: Way): (item: RunCase) => Promise<Verdict | undefined> {
  const plain = remembered((item: RunCase) => before(item, way));
  const dealtFor = remembered(async (habit: string) => {
    // A fault of ours shows again in the case that it belongs to.
    const all = await Promise.all(cases.map((item) => plain(item).catch(() => undefined)));
    const alike = all.flatMap((verdict, at): [RunCase, Verdict][] =>
      verdict && habitOf(verdict) === habit ? [[cases[at] as RunCase, verdict]] : [],
    );
    return search(before, new Map(alike), way);
  });
  return async (item) => {
    const verdict = await plain(item);
    const dealt = (await dealtFor(habitOf(verdict)))?.get(item);
    // A library's shuffle has another fair way, which is looked for in the run as written.
    const isShuffled = lastRun(verdict).recording.draws.some(({ shuffle }) => shuffle);
    return dealt && isShuffled && !isSound(dealt) && !isSound(verdict) ? undefined : dealt;
  };
}

/** Any way may fit one case by luck, and so may the draws as written. The program's own is the one that fits the most. */
async function search(before: Try, plain: Dealt, way: Way): Promise<Dealt | undefined> {
  const cases = [...plain.keys()];
  // Many ways give a case the same draws.
  const tried = remembered((_: RunCase) => new Map<string, Promise<Verdict>>());
  const under = (item: RunCase, mapping: DrawMapping): Promise<Verdict> => {
    const key = JSON.stringify(item.scripts.map(jobFor).map(mapping), ['draws', 'index', 'count', 'shuffleTo']);
    const verdict = tried(item).get(key) ?? before(item, { ...way, mapping });
    tried(item).set(key, verdict);
    return verdict;
  };
  let best: Dealt | undefined;
  let most = [...plain.values()].filter(isSound).length;
  for (const [item, verdict] of plain) {
    if (!failsAfterDraw(verdict) || (best && passes(best.get(item) as Verdict))) continue;
    for (const mapping of waysFor(verdict)) {
      if (!passes(await under(item, mapping))) continue;
      const verdicts = await settled(cases.map((each) => under(each, mapping)));
      const passed = cases.filter((_, at) => passes(verdicts[at] as Verdict));
      const showsDeal = async (each: RunCase): Promise<boolean> =>
        rollsNoDice(lastRun(await under(each, mapping)), mapping, (other) => under(each, other));
      if (passed.length <= most || !(await someInTurn(passed, showsDeal))) continue;
      [best, most] = [new Map(cases.map((each, at) => [each, verdicts[at] as Verdict])), passed.length];
      if (most === cases.length) return best;
    }
  }
  return best;
}
