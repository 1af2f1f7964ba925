/** What a case leaves to chance: its draws. */
import type { Pool, Script } from '../model/assignment.js';
import { decode } from '../support/decode.js';
import { didYouMean } from '../support/suggest.js';
import type { Place } from './place.js';
import type { RawRun } from './schema.js';

export const largestRange = 1_000_000;

/** The items of a pool that is a file. */
export const linesIn = (file: string | Uint8Array): string[] =>
  (typeof file === 'string'
    ? file.split('\n')
    : decode(file)
        .split(/\r\n?|\n/)
        .map((line) => line.trim())
  ).filter(Boolean);

function numbersIn(range: string, place: Place): number[] {
  const [least = 0, greatest = 0] = range.split('..').map(Number);
  if (!(greatest >= least && greatest - least < largestRange))
    place.fail('A range goes upwards, over at most a million numbers.');
  return Array.from({ length: greatest - least + 1 }, (_, index) => least + index);
}

export function buildPool(
  { from, pick }: NonNullable<RawRun['draws']>[number],
  files: Script['files'],
  place: Place,
  generated: boolean,
): Pool {
  const linesOf = ({ file, skip }: { file: string; skip?: number }): string[] => {
    const text =
      files[file] ??
      place.providedFile(file) ??
      place
        .at('from')
        .fail(`${file} is not among this case's "files", nor provided.${didYouMean(file, Object.keys(files))}`);
    return linesIn(text).slice(skip ?? 0);
  };
  const items =
    typeof from === 'string'
      ? numbersIn(from, place.at('from')).map(String)
      : Array.isArray(from)
        ? from
        : linesOf(from);
  if (!pick && !generated) place.fail('Say with "pick" which items are drawn.');
  const picks = (pick ?? []).map((item, index) =>
    items.includes(item)
      ? items.indexOf(item)
      : place.at('pick', index).fail(`"${item}" is not in "from".${didYouMean(item, items.slice(0, 1000))}`),
  );
  return { items, picks };
}
