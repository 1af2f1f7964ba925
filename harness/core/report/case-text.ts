import ansi, { type ForegroundColorName, type ModifierName } from 'ansi-styles';
import type { Location } from '../model/location.js';
import type { CaseResult, Evidence, Remark } from '../model/result.js';
import { clip, oneLine, plural } from '../support/text.js';
import { differenceRows, expandTabs, legendOf, type Row } from './difference.js';
import { messageFor, placeOf, type RenderOptions, unlistedLocation } from './options.js';

type Style = ForegroundColorName | ModifierName;
export type Paint = (style: Style | Style[], text: string) => string;
export const painter =
  ({ colour }: RenderOptions): Paint =>
  (style, text) =>
    colour ? [style].flat().reduceRight((inner, name) => ansi[name].open + inner + ansi[name].close, text) : text;

const width = 100;
const brief = { context: 4, rows: 9, lines: 9, places: 4 };

/** Breaks between words, but not inside a quotation. */
export function wrap(text: string, indent = ''): string[] {
  const lines = [''];
  for (const word of text.match(/(?:"[^"]{0,70}"|\S| {2,})+/g) ?? []) {
    const line = lines.pop() as string;
    if (line && line.length + word.length + indent.length >= 80) lines.push(line, word);
    else lines.push(line ? `${line} ${word}` : word);
  }
  return lines.map((line, index) => (index ? indent + line : line));
}

const sourceLine = (at: Location, paint: Paint): string =>
  `${paint('cyan', placeOf(at))}  ${oneLine(clip(at.source ?? '', width))}`;

/** One case in full, as lines. Nothing in them can drive a terminal, but for our own colours. */
export function caseLines(item: CaseResult, options: RenderOptions): string[] {
  const paint = painter(options);
  const { evidence = {}, hint, waitsOn } = item;
  const location = unlistedLocation(item);
  const labelled = (label: string, lines: string[]): string[] =>
    lines.map((line, index) => `  ${paint('dim', (index ? '' : label).padEnd(8))} ${line}`);
  const facts = (text: string): string[] =>
    text
      ? wrap(oneLine(options.verbose ? text : clip(text, 3 * width)), ' '.repeat(11)).map((line) => line.trimStart())
      : [];
  const typed = (evidence.dialogue ?? []).flatMap(({ typed: line }) =>
    line === undefined ? [] : [/^\w+$/.test(line) ? line : `"${line}"`],
  );
  const places = evidence.places ?? [];
  const others = item.findings?.slice(1, options.verbose ? undefined : brief.places) ?? [];
  const unlisted = (item.findings?.length ?? 1) - 1 - others.length;
  return [
    ...wrap(oneLine(messageFor(item))).map((line) => paint('bold', line)),
    ...(location ? [`  ${sourceLine(location, paint)}`] : []),
    ...placeLines(places, item.message, options),
    ...labelled('hint', facts(hint ?? '')),
    ...labelled('run', facts(evidence.action?.join('; ') ?? '')),
    ...labelled(
      'given',
      facts(
        [...(evidence.given ?? []), ...(waitsOn ? [`a correct ${waitsOn.join(', ')} in place of yours`] : [])].join(
          '; ',
        ),
      ),
    ),
    ...labelled('typed', facts(typed.join(', '))),
    ...screenLines(evidence, options),
    ...labelled(
      'also',
      others.flatMap(({ message, location: at }) => facts(`${at ? `${placeOf(at)}: ` : ''}${message}`)),
    ),
    ...labelled('', unlisted > 0 ? [`and ${unlisted} more; --verbose shows all`] : []),
    ...labelled(
      'stderr',
      (evidence.stderr?.split('\n') ?? [])
        .slice(0, options.verbose ? undefined : brief.places)
        .map((line) => clip(expandTabs(line), width)),
    ),
  ];
}

function placeLines(places: Remark[], headline: string | undefined, options: RenderOptions): string[] {
  const paint = painter(options);
  const isTrace = places.every(({ message }) => message.startsWith('in '));
  const shown = options.verbose ? places : isTrace ? places.slice(-brief.places) : places.slice(0, brief.places);
  const lines = shown.flatMap(({ message, location }) => {
    if (!location) return [`  ${oneLine(message)}`];
    const line = `  ${sourceLine(location, paint)}`;
    if (headline?.includes(message) && !isTrace) return [line];
    return isTrace ? [`${line}  ${paint('dim', `(${oneLine(message)})`)}`] : [line, `    ${oneLine(message)}`];
  });
  return shown.length < places.length && !isTrace ? [...lines, `  and ${places.length - shown.length} more`] : lines;
}

/** The dialogue as a terminal would show it, running on into the diff. */
function screenLines({ dialogue = [], subject, file, expected, actual }: Evidence, options: RenderOptions): string[] {
  const paint = painter(options);
  const gutter = (label: string, text: string): string => `  ${label.padEnd(8)} ${paint('dim', '│')} ${text}`.trimEnd();
  const linesOf = (text: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => clip(expandTabs(line), options.verbose ? 1000 : width))
      : [];
  const omitted = (count: number, what: string): string[] =>
    count > 0 ? [gutter('', paint('dim', `(${plural(count, what)}; --verbose shows all)`))] : [];
  const before = linesOf(
    dialogue.map(({ printed, typed }) => printed + (typed === undefined ? '' : `${typed}\n`)).join(''),
  ).map((line) => gutter('', line));
  const rows = expected === undefined || actual === undefined ? [] : differenceRows(expected, actual);
  const leading =
    subject === 'output'
      ? Math.max(
          0,
          rows.findIndex(({ side }) => side !== 'both'),
        )
      : 0;
  const render = ({ side, pieces }: Row): string[] => {
    const colour = side === 'expected' ? 'green' : 'red';
    const text = pieces
      .map((piece) => (side === 'both' ? piece.text : paint(piece.marked ? [colour, 'inverse'] : colour, piece.text)))
      .join('');
    const carets = pieces.map((piece) => (piece.marked ? '^' : ' ').repeat([...piece.text].length)).join('');
    const needsCarets = !options.colour && carets.includes('^') && carets.includes(' ');
    const plain = pieces.map((piece) => piece.text).join('');
    const line = gutter(
      { both: '', expected: 'expected', actual: 'yours' }[side],
      plain.length > 3 * width && !options.verbose ? clip(plain, 3 * width) : text,
    );
    return needsCarets && plain.length <= 3 * width ? [line, gutter('', carets)] : [line];
  };
  const context = [...before, ...rows.slice(0, leading).flatMap(render)];
  const lastChange = rows.findLastIndex(({ side }) => side !== 'both');
  const free =
    expected === undefined && actual !== undefined
      ? linesOf(actual || '(nothing)').map((line) => gutter('yours', line))
      : [];
  if (context.length + rows.length + free.length === 0) return [];

  const kept = options.verbose ? context : context.slice(rows.length + free.length > 0 ? -brief.context : -brief.lines);
  const shownRows = options.verbose ? rows.slice(leading) : fewRows(rows.slice(leading, lastChange + 2));
  const shownFree = options.verbose ? free : free.slice(-brief.lines);
  const legend = legendOf(rows.slice(Math.max(0, leading - kept.length), leading).concat(shownRows));
  return [
    ...omitted(context.length - kept.length, 'earlier line'),
    ...kept,
    ...(file
      ? [`  ${paint('dim', (file === 'standard error' ? 'stream' : 'file').padEnd(8))} ${oneLine(file)}, afterwards`]
      : []),
    ...shownRows.flatMap(render),
    ...omitted(options.verbose ? 0 : Math.min(lastChange + 2, rows.length) - leading - shownRows.length, 'more line'),
    ...omitted(free.length - shownFree.length, 'line'),
    ...shownFree,
    ...(legend ? [`${' '.repeat(13)}${paint('dim', legend)}`] : []),
  ];
}

/** The first rows, with room for both sides. */
function fewRows(rows: Row[]): Row[] {
  const hasBoth = rows.some(({ side }) => side === 'actual');
  let expected = 0;
  return rows
    .filter(
      ({ side }) => side !== 'expected' || !hasBoth || rows.length <= brief.rows || ++expected <= brief.rows / 2 + 1,
    )
    .slice(0, brief.rows);
}
