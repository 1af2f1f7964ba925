/** What a case leaves to chance: its draws, and the sources of generated cases. */
import type { Generate, Pool, Script, Source } from '../model/assignment.js';
import { decode } from '../support/decode.js';
import { didYouMean } from '../support/suggest.js';
import type { Place } from './place.js';
import type { RawCase, RawRun, RawSource } from './schema.js';
import { checkPattern, parseTemplate } from './template.js';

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

function buildSource(raw: RawSource, place: Place): Source {
  if (typeof raw === 'string') return { oneOf: numbersIn(raw, place) };
  if (Array.isArray(raw)) return { oneOf: raw };
  const lengths = numbersIn(raw.length, place.at('length'));
  const [min = 0, max = 0] = [lengths[0], lengths.at(-1)];
  return min >= 0 && max <= 1000
    ? { letters: raw.letters, min, max }
    : place.at('length').fail('A length lies from 0 to 1000.');
}

export function buildGenerate(raw: NonNullable<RawCase['generate']>, place: Place): Generate {
  const values = Object.entries(raw.values ?? {}).map(([name, source]) => [
    name,
    buildSource(source, place.at('values', name)),
  ]);
  return {
    count: raw.count,
    values: Object.fromEntries(values),
    inputs: (raw.inputs ?? []).map(({ when, from, once = false }, index) => ({
      when: when && place.at('inputs', index, 'when').parse(checkPattern, when),
      from: buildSource(from, place.at('inputs', index, 'from')),
      once,
    })),
    maxInputs: raw.maxInputs ?? 40,
    facts: (raw.facts ?? []).map((fact, index) => place.at('facts', index).parse(checkPattern, fact)),
    accept: (raw.accept ?? []).map((text, index) => place.at('accept', index).parse(parseTemplate, text)),
  };
}
