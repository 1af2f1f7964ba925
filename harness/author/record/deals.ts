/**
 * Finds which items a solution got where it draws without replacement. Its draws alone do not tell, as each way of
 * removing an item gives others. So it is run again: under the right way, the same items in another order show alike.
 */
import type { Script } from '../../core/model/assignment.js';
import type { Draw, Job } from '../../core/model/job.js';
import type { RecordedDraw, Recording, Runner } from '../../core/model/recording.js';
import {
  dealingWays,
  drawsGiving,
  itemsGiven,
  type Removal,
  remainder,
  removals,
  scaled,
  withRest,
} from '../../core/play/dealing.js';
import { best, likeness, rotated, wordsIn } from '../../core/play/dealt.js';
import { jobFor } from '../../core/play/play.js';
import { type Deal, type Observed, replaying } from './observe.js';
import { poolsDrawn } from './pools.js';

/** The stretches of draws from one line that each have one outcome fewer, or whose outcomes are not seen. */
function stretchesIn(made: RecordedDraw[], given: string[] | undefined): Omit<Deal, 'picks'>[] {
  const stretches: Omit<Deal, 'picks'>[] = [];
  for (const [start, { range, at, shuffle, unscripted }] of made.entries()) {
    const last = stretches.at(-1);
    const first = last && made[last.start];
    const isNext = last && first && last.start + last.length === start && last.length < last.count;
    const left = last && first?.range && last.count - last.length;
    if (shuffle || unscripted) continue;
    if (isNext && first.at?.line === at?.line && range === left) last.length++;
    else stretches.push({ start, length: 1, count: range ?? given?.length ?? 0 });
  }
  return stretches.filter(({ length }) => length > 1);
}

/** One account of a stretch: the picks, and the draws that would give any others. */
interface Account {
  picks: number[];
  drawsFor(picks: number[]): Draw[];
  isPlain?: boolean;
}

class Stretch {
  private readonly shown: string[];
  private readonly scripted: Draw[];

  constructor(
    private readonly place: Omit<Deal, 'picks'>,
    private readonly seen: Observed,
    private readonly runner: Runner,
    private readonly given: string[] | undefined,
  ) {
    this.shown = wordsIn(seen.recording);
    this.scripted = seen.job.draws.slice(place.start, place.start + place.length);
  }

  /** Nothing if the solution draws with replacement after all. */
  async picks(): Promise<number[] | undefined> {
    const { start, length, count } = this.place;
    const isSeen = this.seen.recording.draws[start]?.range !== undefined;
    const plain: Account = {
      picks: this.scripted.map(({ index }) => index),
      drawsFor: (picks) => picks.map((index) => ({ index, count })),
      isPlain: true,
    };
    const accounts: Account[] = [];
    for (const outcomeOf of isSeen ? [scaled] : [scaled, remainder]) {
      const outcomes = this.scripted.map((draw, at) => outcomeOf(draw, count - at));
      if (!(await this.repeats(outcomes.map((index, at) => ({ index, count: count - at }))))) continue;
      for (const remove of removals) {
        const picks = itemsGiven(outcomes, count, remove);
        if (length < count - 1) accounts.push({ picks, drawsFor: (others) => drawsGiving(others, count, remove) });
        else accounts.push(...(await this.shuffles(withRest(picks, count), remove)));
      }
    }
    // Under a wrong account of a shuffle, every item seems to matter.
    const fewest = Math.min(...accounts.map(({ picks }) => picks.length));
    const choices = [...(isSeen ? [] : [plain]), ...accounts.filter(({ picks }) => picks.length === fewest)];
    const found = await best(choices, (account) => this.scoreOf(account));
    return found?.isPlain ? undefined : found?.picks;
  }

  /** For each end of a shuffle, the fewest items from that end on which the run depends. */
  private shuffles(order: number[], remove: Removal): Promise<Account[]> {
    const { length, count } = this.place;
    const fromEnd = async (turn: (items: number[]) => number[]): Promise<Account> => {
      const drawsFor = (picks: number[]): Draw[] =>
        drawsGiving(turn(withRest(picks, count)), count, remove).slice(0, length);
      const all = turn(order);
      let [least, most] = [1, count - 1];
      while (least < most) {
        const used = (least + most) >> 1;
        const [picks, rest] = [all.slice(0, used), all.slice(used)];
        const others = [rotated(rest, 1), rest.toReversed()].map((other) => drawsFor([...picks, ...other]));
        if ((await Promise.all(others.map((draws) => this.repeats(draws)))).every(Boolean)) most = used;
        else least = used + 1;
      }
      return { picks: most < count - 1 ? all.slice(0, most) : all, drawsFor };
    };
    return Promise.all([fromEnd((items) => items), fromEnd((items) => items.toReversed())]);
  }

  private async scoreOf({ picks, drawsFor }: Account): Promise<number> {
    const orders = [rotated(picks, 1), rotated(picks, picks.length >> 1)];
    const runs = await Promise.all(orders.map((order) => this.shownWith(drawsFor(order))));
    const alike = runs.reduce((sum, words) => sum + likeness(this.shown, words), 0);
    // Where the items have names, those are the better sign, and the only one of a shuffle's direction.
    const namings = this.given ? [this.given] : [0, 1].map((least) => ({ at: (item: number) => `${least + item}` }));
    const named = namings.map((names) =>
      likeness(
        this.shown,
        picks.map((item) => names.at(item) ?? ''),
      ),
    );
    return alike + 2 * Math.max(...named);
  }

  private async repeats(draws: Draw[]): Promise<boolean> {
    return String(await this.shownWith(draws)) === String(this.shown);
  }

  private async shownWith(own: Draw[]): Promise<string[]> {
    const { job, recording } = this.seen;
    const draws = job.draws.toSpliced(this.place.start, this.place.length, ...own);
    return wordsIn(await this.runner.run({ ...job, draws }, replaying(recording.turns)));
  }
}

/** The deals of a run whose draws were left to `record`. `given` are the author's items. */
export async function withDeals(
  run: Script,
  seen: Observed,
  runner: Runner,
  given: string[] | undefined,
): Promise<Observed> {
  const deals: Deal[] = [];
  for (const place of stretchesIn(seen.recording.draws.slice(0, seen.job.draws.length), given)) {
    const picks = await new Stretch(place, seen, runner, given).picks();
    if (picks) deals.push({ ...place, picks });
  }
  return withRepeat(run, { ...seen, deals }, runner, given);
}

const mostRepeatsTried = 3;

/** Picks that all differ would pass a program that draws with replacement. So one comes twice, if the solution skips it. */
async function withRepeat(run: Script, seen: Observed, runner: Runner, given: string[] | undefined): Promise<Observed> {
  const { job, recording, deals = [] } = seen;
  const distinct = poolsDrawn(seen, given, []).flatMap(({ picks }, at) =>
    picks.length > 1 && new Set(picks).size === picks.length ? at : [],
  );
  for (const repeatIn of distinct.slice(0, mostRepeatsTried)) {
    const draws = poolsDrawn({ ...seen, repeatIn }, given, []);
    const { draws: scripted, shuffleTo } = jobFor({ ...run, draws });
    const plain = { ...job, draws: scripted, shuffleTo };
    const picks = String(draws[repeatIn]?.picks.slice(1));
    const isDealt = deals.some((deal) => String(deal.picks) === picks);
    const play = (other: Job): Promise<Recording> => runner.run(other, replaying(recording.turns));
    const isSame = (again: Recording): boolean => String(wordsIn(again)) === String(wordsIn(recording));
    const first = await play(plain);
    // A solution that takes the repeat as it comes may show the same by luck.
    if (!isDealt && first.draws.length !== recording.draws.length + 1) continue;
    if (isSame(first)) return { ...seen, repeatIn };
    for (const way of isDealt ? dealingWays(draws, first.draws) : [])
      if (isSame(await play(way(plain)))) return { ...seen, repeatIn };
  }
  return seen;
}
