/** What the solution draws from: as the author says it, or as a run shows it. */
import { readFileSync, statSync } from 'node:fs';
import { type Pool, unknownRange } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import type { Draw } from '../../core/model/job.js';
import type { RecordedDraw } from '../../core/model/recording.js';
import { largestRange, linesIn } from '../../core/spec/chance.js';
import { poolData } from '../../core/spec/write.js';
import { UsageError } from '../../core/support/errors.js';
import type { Random } from '../../core/support/random.js';
import { oneLine } from '../../core/support/text.js';
import type { Deal, Observed } from './observe.js';

/** `file` is the one whose lines the items are, if the case can name it. */
export interface DrawnPool extends Pool {
  file?: string | undefined;
}

const mostScripted = 1000;
const numbersFrom = (least: number, count: number): string[] =>
  Array.from({ length: count }, (_, index) => String(least + index));

export const vagueWarning =
  'The range of its draws is not known, so only programs that draw as yours does will pass. To be fair to all, record with --draws, as in --draws 1..6.';

/** The items of `--draws`: a range, the lines of a file, or a list with commas. */
export function itemsOf(text: string): string[] {
  const [least, greatest] = /^(-?\d+)\.\.(-?\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  const isFile = (): boolean => text.length < 256 && statSync(text, { throwIfNoEntry: false })?.isFile() === true;
  const items =
    least !== undefined && greatest !== undefined
      ? numbersFrom(least, Math.min(greatest - least + 1, largestRange + 1))
      : isFile()
        ? linesIn(readFileSync(text))
        : text
            .replace(/^\[(.*)\]$/, '$1')
            .split(',')
            .map((item) => item.trim())
            .filter(Boolean);
  if (items.length < 2 || items.length > largestRange)
    throw new UsageError(
      '--draws needs a range such as 1..100, a list such as rock,paper,scissors, or a file with an item on each line. Give from two to a million items.',
    );
  return items;
}

export function scriptedDraws(items: string[] | undefined, random: Random): Draw[] {
  const count = items?.length ?? unknownRange;
  return Array.from({ length: mostScripted }, () => ({ index: random(count), count }));
}

const dealAt = (deals: Deal[], at: number): Deal | undefined =>
  deals.find(({ start, length }) => at >= start && at < start + length);

/** The pools of the draws that were made. `given` are the author's items, and `files` those that the case can name. */
export function poolsDrawn(
  { job: { draws: scripted }, recording: { draws: made }, deals = [], repeatIn }: Observed,
  given: string[] | undefined,
  files: FileEntry[],
): DrawnPool[] {
  if (made.length === 0) return [];
  const lists = files.map(({ path, data }) => ({ file: path, items: linesIn(data) }));
  const poolFor = ({ range = 0, low }: RecordedDraw): Omit<DrawnPool, 'picks'> => {
    if (given) return lists.find(({ items }) => items.join('\n') === given.join('\n')) ?? { items: given };
    if (range < 1 || range > largestRange) return { items: numbersFrom(1, unknownRange) };
    const [list, rival] = low ? [] : lists.filter(({ items }) => items.length === range);
    return list && !rival ? list : { items: numbersFrom(low ?? 1, range) };
  };
  const pools: DrawnPool[] = [];
  for (const [at, draw] of made.slice(0, scripted.length).entries()) {
    const { index, count } = scripted[at] as Draw;
    const deal = dealAt(deals, at);
    if (deal?.start === at) pools.push({ ...poolFor(draw), picks: deal.picks });
    if (deal) continue;
    const before = dealAt(deals, at - 1) ? undefined : made[at - 1];
    if (!before || (!given && (before.range !== draw.range || before.low !== draw.low)))
      pools.push({ ...poolFor(draw), picks: [] });
    const { items, picks } = pools.at(-1) as DrawnPool;
    picks.push(Math.floor(((index + 0.5) * items.length) / count));
  }
  return pools.map((pool, at) =>
    at === repeatIn ? { ...pool, picks: [...pool.picks.slice(0, 1), ...pool.picks] } : pool,
  );
}

export const drawnData = (pool: DrawnPool): object => ({
  ...poolData(pool),
  ...(pool.file && { from: { file: pool.file } }),
});

/** What the author should know of draws that a case cannot pin down. */
export function drawWarnings({ recording, deals = [] }: Observed, given: string[] | undefined): string[] {
  const made = recording.draws.filter((_, at) => (dealAt(deals, at)?.start ?? at) === at);
  const way = made.find(({ unscripted }) => unscripted)?.unscripted;
  const other = given && made.find(({ range, shuffle }) => !shuffle && range !== undefined && range !== given.length);
  return [
    way && `stepgrade cannot script ${oneLine(way)}, so only programs that draw as yours does will pass.`,
    !way && !given && made.some(({ range }) => range === undefined || range > largestRange) && vagueWarning,
    other &&
      `--draws has ${given.length} items, but the solution made a draw from ${other.range}. Check "draws" in the case.`,
  ].filter((warning) => typeof warning === 'string');
}
