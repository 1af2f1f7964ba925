/** A diff as rows of marked text, for the terminal and the page alike. */
import { diffArrays, diffChars } from 'diff';
import { inert } from '../support/text.js';

export interface Piece {
  text: string;
  marked: boolean;
}

export interface Row {
  side: 'both' | 'expected' | 'actual';
  pieces: Piece[];
}

const symbols: Record<string, string> = { '→': 'tab', '·': 'space', '↵': 'end of line' };
const linesOf = (text: string): string[] => text.split(/(?<=\n)/).filter(Boolean);

export function differenceRows(expected: string, actual: string): Row[] {
  const [wanted, got] = [linesOf(expected), linesOf(actual)];
  const changes = diffArrays(wanted, got, { maxEditLength: 400 }) ?? [
    { removed: true, added: false, value: wanted },
    { removed: false, added: true, value: got },
  ];
  const rows: Row[] = [];
  for (let index = 0; index < changes.length; index++) {
    const { added, removed, value } = changes[index] as (typeof changes)[number];
    const replacement = removed && changes[index + 1]?.added ? (changes[++index]?.value ?? []) : [];
    if (!added && !removed)
      rows.push(...value.map((line): Row => ({ side: 'both', pieces: visible([{ text: line, marked: false }]) })));
    else rows.push(...changedRows(removed ? value : [], added ? value : replacement));
  }
  return rows;
}

function changedRows(wanted: string[], got: string[]): Row[] {
  const pairs = wanted.map((line, index) => markCharacters(line, got[index]));
  const whole = (text: string): Piece[] => [{ text, marked: text.trim() === '' }];
  return [
    ...wanted.map((line, index): Row => ({ side: 'expected', pieces: visible(pairs[index]?.[0] ?? whole(line)) })),
    ...got.map((line, index): Row => ({ side: 'actual', pieces: visible(pairs[index]?.[1] ?? whole(line)) })),
  ];
}

/** Nothing when the lines have too little in common for marks to help. */
function markCharacters(wanted: string, got: string | undefined): [Piece[], Piece[]] | undefined {
  const changes = got === undefined ? undefined : diffChars(wanted, got, { maxEditLength: 200 });
  const shared =
    changes
      ?.filter(({ added, removed }) => !added && !removed)
      .map(({ value }) => value)
      .join('') ?? '';
  if (!changes || shared.length < 0.4 * Math.max(wanted.length, got?.length ?? 0)) return undefined;
  const side = (other: 'added' | 'removed'): Piece[] =>
    changes
      .filter((change) => !change[other])
      .map(({ value, added, removed }) => ({ text: value, marked: added || removed }));
  return [side('added'), side('removed')];
}

/** Tabs and trailing spaces always get a symbol; other spaces and line ends do where they differ. */
function visible(pieces: Piece[]): Piece[] {
  const end = pieces
    .map(({ text }) => text)
    .join('')
    .trimEnd().length;
  let offset = 0;
  return pieces.map(({ text, marked }) => {
    const start = offset;
    offset += text.length;
    const shown = text.replace(/[\t\n ]/g, (char, at: number) => {
      if (char === '\t') return '→';
      if (char === '\n') return marked ? '↵' : '';
      return marked || start + at >= end ? '·' : ' ';
    });
    return { text: inert(shown), marked };
  });
}

export function legendOf(rows: Row[]): string {
  const text = rows.flatMap(({ pieces }) => pieces.map((piece) => piece.text)).join('');
  return Object.entries(symbols)
    .flatMap(([symbol, name]) => (text.includes(symbol) ? [`${symbol} ${name}`] : []))
    .join('   ');
}

/** The text as a terminal shows it: tabs move on to the next stop, and nothing else takes effect. */
export function expandTabs(line: string): string {
  return inert(line)
    .split('\t')
    .reduce((done, part) => done + ' '.repeat(8 - (done.length % 8)) + part);
}
