/** Decides whether two texts differ only in wording, and gives each line in which they do. */

import { sharedStart } from '../../compare/text.js';
import type { Slip } from '../../model/finding.js';
import type { Location } from '../../model/location.js';
import { isMisspelling, isOneRule, isWordingGap, type Knowledge, type Neighbour } from './differences.js';
import { fixedPairs } from './origins.js';
import { fold, isRun, isWord, lineAt, type Pair, pairTokens, tokensOf } from './tokens.js';
export interface SlipContext extends Knowledge {
  ignoresCase: boolean;
}

/** Nothing when some difference is more than a slip. With `open`, the actual text may go on after the expected. */
export function slipsIn(expected: string, actual: string, context: SlipContext, open = false): Slip[] | undefined {
  // With a line end before each text, its first line begins as any other does.
  const texts = { expected: `\n${expected}`, actual: `\n${actual}` };
  const pairs = pairTokens(texts.expected, texts.actual, open);
  const couldBe = ({ expected: { text: a }, actual: { text: b } }: Pair): boolean =>
    fold(a) === fold(b) || (isWord(a) && isWord(b)) || (isRun(a) && isRun(b));
  if (!pairs?.every(couldBe)) return undefined;
  const comparison = new Comparison(texts, pairs, context);
  const isWording =
    pairs.every((pair, index) => comparison.gapBefore(index) && comparison.tokens(pair)) && comparison.lastGap(open);
  return isWording ? comparison.slips() : undefined;
}

/** The pairs of one expected line. */
type Line = Pair[];

class Comparison {
  private readonly fixed: Set<Pair>;
  private readonly lineOf = new Map<Pair, Line>();
  private readonly inLines = new Map<Line, Slip>();
  private readonly blanks: Slip[] = [];

  constructor(
    private readonly texts: Record<keyof Pair, string>,
    private readonly pairs: Pair[],
    private readonly context: SlipContext,
  ) {
    this.fixed = fixedPairs(pairs, texts.actual, context.fixedText, context.given);
    let line: Line = [];
    for (const [index, pair] of pairs.entries()) {
      if (this.gap('expected', index).includes('\n')) line = [];
      line.push(pair);
      this.lineOf.set(pair, line);
    }
  }

  slips(): Slip[] | undefined {
    const inLines = [...this.inLines.values()];
    if (inLines.some(({ expected, actual }) => this.context.messages.hasNearer(expected, actual))) return undefined;
    const all = [...inLines, ...this.blanks].sort((a, b) => a.offset - b.offset);
    return all.length > 0 ? all : undefined;
  }

  tokens(pair: Pair): boolean {
    const [a, b] = [pair.expected.text, pair.actual.text];
    if (a === b || (this.context.ignoresCase && a.toLowerCase() === b.toLowerCase())) return true;
    const { expected: text } = this.texts;
    const { start, end } = pair.expected;
    const line = { before: lineAt(text.slice(0, start), start), after: lineAt(text.slice(end), 0) };
    const isFixed =
      this.fixed.has(pair) &&
      (fold(a) === fold(b) || (!this.context.given.holdsWord(a) && isMisspelling(a, b, line, this.context)));
    return (isFixed || isOneRule(a, b, this.context)) && this.note(pair, [a, b], pair.actual.start);
  }

  gapBefore(index: number): boolean {
    return this.gaps(index, this.gap('expected', index), this.gap('actual', index));
  }

  lastGap(open: boolean): boolean {
    const index = this.pairs.length;
    const [expected, rest] = [this.gap('expected', index), this.gap('actual', index)];
    if (!open) return this.gaps(index, expected, rest);
    const lines = rest.slice(0, tokensOf(rest)[0]?.start).split(/(?<=\n)/);
    return (
      rest.startsWith(expected) || this.gaps(index, expected, lines.slice(0, expected.split(/(?<=\n)/).length).join(''))
    );
  }

  private gap(side: keyof Pair, index: number): string {
    return this.texts[side].slice(this.pairs[index - 1]?.[side].end ?? 0, this.pairs[index]?.[side].start);
  }

  /** A gap that holds line ends is the end of one line, blank lines, and the start of the next. */
  private gaps(index: number, expected: string, actual: string): boolean {
    if (expected === actual) return true;
    const [before, after] = [this.pairs[index - 1], this.pairs[index]];
    const start = before?.actual.end ?? 0;
    const [wanted, got] = [expected.split('\n'), actual.split('\n')];
    if (wanted.length === 1 || got.length === 1) return this.withinLine(expected, actual, start, before, after);
    const [wantedBlank, gotBlank] = [wanted, got].map((lines) =>
      lines
        .slice(1, -1)
        .map((line) => `${line}\n`)
        .join(''),
    );
    return (
      this.withinLine(wanted[0] ?? '', got[0] ?? '', start, before, undefined) &&
      this.blankLines(wantedBlank ?? '', gotBlank ?? '', start + actual.indexOf('\n') + 1, before, after) &&
      (after
        ? this.withinLine(wanted.at(-1) ?? '', got.at(-1) ?? '', start + actual.lastIndexOf('\n') + 1, undefined, after)
        : this.blankLines(wanted.at(-1) ?? '', got.at(-1) ?? '', start + actual.lastIndexOf('\n') + 1, before, after))
    );
  }

  private withinLine(expected: string, actual: string, start: number, before?: Pair, after?: Pair): boolean {
    if (expected === actual) return true;
    const owner = (before ?? after) as Pair;
    const neighbour = (pair?: Pair): Neighbour | undefined =>
      pair && { text: pair.actual.text, fixed: this.fixed.has(pair) };
    const { actual: text } = this.texts;
    const around = `${/\S*$/.exec(text.slice(Math.max(0, start - 80), start))?.[0]}${/^\S*/.exec(text.slice(start, start + 80))?.[0]}`;
    const worded = [before, after].some((pair) => this.wordsIn(pair).length > 0);
    const gap = { expected, actual, before: neighbour(before), after: neighbour(after), worded, around };
    return isWordingGap(gap, this.context) && this.note(owner, [expected, actual], start);
  }

  private blankLines(expected: string, actual: string, start: number, before?: Pair, after?: Pair): boolean {
    if (expected === actual) return true;
    const { given } = this.context;
    const isPassedOn =
      given.texts.includes('') && [before, after].every((pair) => !pair || given.holds(pair.actual.text));
    if (expected.replace(/\s/g, '') !== actual.replace(/\s/g, '') || (isPassedOn && (before || after))) return false;
    const anchors = [before, after].map((pair) => this.wordsIn(pair, true));
    const edit = editBetween(expected, actual);
    const offset = start + sharedStart(expected, actual) - 1;
    this.blanks.push({ expected, actual, edit, anchors, key: JSON.stringify([anchors, edit]), offset, places: [] });
    return true;
  }

  private wordsIn(pair: Pair | undefined, withRules = false): string[] {
    const line = (pair && this.lineOf.get(pair)) ?? [];
    return line
      .filter(
        (other) => (this.fixed.has(other) && isWord(other.expected.text)) || (withRules && isRun(other.expected.text)),
      )
      .map(({ expected }) => fold(expected.text));
  }

  private note(pair: Pair, [wanted, got]: [string, string], start: number): true {
    const line = this.lineOf.get(pair) as Line;
    if (this.inLines.has(line)) return true;
    const [expected = '', actual = ''] = (['expected', 'actual'] as const).map((side) =>
      lineAt(this.texts[side], pair[side].start),
    );
    const words = this.wordsIn(pair, true);
    const edit = editBetween(wanted, got);
    // Values are left out of the key, so that it is the same in every case and for every student.
    const values = new Set(
      line.filter((other) => !this.fixed.has(other) && !isRun(other.actual.text)).map((other) => other.actual.text),
    );
    const key = JSON.stringify([
      words,
      edit,
      actual
        .replace(/[\p{L}\p{M}]+|\p{N}+|\S/gu, (text) => (values.has(text) ? '…' : text))
        .replace(/…[… ]*/g, '…')
        .replace(/…$/, ''),
    ]);
    this.inLines.set(line, {
      expected,
      actual,
      edit,
      anchors: [words],
      key,
      offset: start + sharedStart(wanted, got) - 1,
      places: [],
    });
    return true;
  }
}

/** What is left of two texts without the start and the end that they share. */
function editBetween(a: string, b: string): [string, string] {
  const start = sharedStart(a, b);
  let end = 0;
  while (start + end < Math.min(a.length, b.length) && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}

/** Whether two slips are one mistake, seen in two places. */
export function isSameSlip(a: Slip, b: Slip): boolean {
  if (a.anchors.length !== b.anchors.length) return false;
  const sameEdit = String(a.edit) === String(b.edit);
  const isShared = ({ file, line }: Location): boolean => b.places.some((at) => at.file === file && at.line === line);
  const samePlace = a.places.length > 0 && b.places.length > 0 ? a.places.some(isShared) : undefined;
  const sameWords = a.anchors.some((words, index) => words.length > 0 && String(words) === String(b.anchors[index]));
  if (sameWords) return a.anchors.length === 1 || sameEdit;
  if (!sameEdit || samePlace === false) return false;
  if (a.anchors.length === 2) return samePlace ?? String(a.anchors) === String(b.anchors);
  // A word that the program chooses, such as the name of a day, passes for fixed text.
  const [mine = [], theirs = []] = [a.anchors[0], b.anchors[0]];
  const shared = mine.filter((word) => theirs.includes(word)).length;
  const longest = Math.max(mine.length, theirs.length);
  return samePlace
    ? longest <= 1 || shared > 0
    : longest === 0 || (mine.length === theirs.length && shared === longest - 1 && shared > 1);
}
