/** The places at which a program reads, and what the examples type at each. */
import { shorter } from '../../core/generate/simpler.js';
import type { Place } from '../../core/model/location.js';
import type { Input, Player, RecordedTurn, Recording } from '../../core/model/recording.js';
import type { Value } from '../../core/model/value.js';
import { groupBy } from '../../core/support/lists.js';
import { clip } from '../../core/support/text.js';
import { listShape } from './shapes/lists.js';
import { type Clues, distinct, inside, type Making, pick, type Setting, type Shape } from './shapes/shape.js';
import { textShape } from './shapes/text.js';
import type { Wording } from './wording.js';

/** The lines for each prompt, without the one that closes it. A prompt that is not reached has none. */
export type Lines = (string[] | undefined)[];

interface Prompt {
  key: string;
  /** The last lines printed before it, with their values masked. */
  texts: Set<string>;
  /** The keys of the prompts that have come next. */
  next: Set<string>;
  line: Shape | undefined;
  /** The shape of all its lines in one run. A prompt that no example reaches has none. */
  all?: Shape;
  /** What ends a row of lines, such as -1 or the end of input. */
  closers: Input[];
  lastLines: string[];
}

interface Read {
  key: string;
  text: string;
  turn: RecordedTurn;
  /** How many times before it the program has printed more than a prompt. */
  answers: number;
}

const lineOf = (input: Input | undefined): string | undefined => (input && 'line' in input ? input.line : undefined);
const isSame = (a: Input | undefined, b: Input | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);
const lastLine = (printed: string): string => printed.trimEnd().split('\n').at(-1) as string;
const numeric = /\bint\b|[iI]nt\b|Integer|float|[dD]ouble|Float|Number|%l*[dfiu]/;

export class Prompts {
  private readonly prompts: Prompt[] = [];
  private readonly first = new Set<string>();
  /** Where one statement reads lines of different kinds: how many at the start are each a prompt of their own. */
  private readonly leading = new Map<string, number>();
  private readonly mostLines: number;

  constructor(
    examples: Recording[],
    private readonly wording: Wording,
    private readonly cluesAt: (at: Place | undefined) => Clues,
  ) {
    const byKey = (): Map<string, Read[][]> => {
      const runs = examples.flatMap((recording) => [...groupBy(this.readsIn(recording), ({ key }) => key).values()]);
      return groupBy(runs, ([read]) => (read as Read).key);
    };
    for (const [key, runs] of byKey()) this.leading.set(key, leadingLines(runs));
    for (const runs of byKey().values()) this.prompts.push(this.promptOf(runs));
    for (const recording of examples) this.learn(recording);
    this.mostLines = Math.max(24, ...examples.map(({ turns }) => 2 * turns.length));
  }

  /** One for each prompt that the examples reach. Those come first in `Lines`. */
  get shapes(): Shape[] {
    return this.prompts.flatMap(({ all }) => all ?? []);
  }

  /** Takes in the prompts of a run, and says whether any was new. */
  learn(recording: Recording): boolean {
    let before: Prompt | undefined;
    let isNews = false;
    for (const read of this.readsIn(recording)) {
      const prompt = this.prompts.find(({ key }) => key === read.key) ?? this.guessed(read);
      isNews ||= !prompt.texts.has(read.text);
      prompt.texts.add(read.text);
      (before?.next ?? this.first).add(prompt.key);
      before = prompt;
    }
    return isNews;
  }

  linesIn(recording: Recording): Lines {
    const reads = groupBy(this.readsIn(recording), ({ key }) => key);
    return this.prompts.map(({ key, closers }) => {
      const inputs = reads.get(key)?.flatMap(({ turn }) => turn.input ?? []);
      if (closers.some((closer) => isSame(closer, inputs?.at(-1)))) inputs?.pop();
      else if (inputs?.length === 0) return undefined;
      return inputs?.flatMap((input) => lineOf(input) ?? []);
    });
  }

  /** Types each prompt's lines, and then closes it. With `more`, it makes up further lines. It stops at an unknown prompt. */
  player(lines: Lines, more?: { making: Making; drawn: string[] }): Player {
    const left = this.prompts.map((_, index) => [...(lines[index] ?? [])]);
    const leftOf = (prompt: Prompt): string[] => left[this.prompts.indexOf(prompt)] ?? [];
    let last: { prompt: Prompt; isClosed: boolean } | undefined;
    let typed = 0;
    return (printed) => {
      const text = this.wording.masked(lastLine(printed));
      const fitting = this.prompts.filter(({ texts }) => texts.has(text));
      const usual = fitting.filter(({ key }) => (last?.prompt.next ?? this.first).has(key));
      const goesOn = (own: Prompt): boolean => leftOf(own).length > 0 || (own.closers.length > 0 && !last?.isClosed);
      // Where prompts look alike, or there are none, the order in the examples tells them apart.
      const prompt =
        fitting.find((own) => own === last?.prompt && goesOn(own)) ??
        usual.find((own) => own !== last?.prompt && goesOn(own)) ??
        usual[0] ??
        fitting[0];
      if (!prompt || ++typed > this.mostLines) return undefined;
      const line = leftOf(prompt).shift();
      last = { prompt, isClosed: line === undefined };
      if (line !== undefined) return { line };
      if (prompt.closers[0] || !more || !prompt.line) return prompt.closers[0];
      // A game ends on what was drawn, or on what ended an example.
      const { making, drawn } = more;
      const ending = pick(
        pick([[], prompt.lastLines, prompt.all ? drawn.slice(0, 2) : []], making.random),
        making.random,
      );
      return { line: ending ?? String(prompt.line.make(making)) };
    };
  }

  private readsIn({ turns, ending }: Recording): Read[] {
    const counts = new Map<string, number>();
    let answers = 0;
    return turns
      .filter(({ input }) => input || ending.kind === 'waiting')
      .map((turn) => {
        const { printed, readAt } = turn;
        const text = this.wording.masked(lastLine(printed));
        // A whole line before a read may be the answer to the last one.
        const hasPrompt = /[^\n]$|[:?] *\n$/.test(printed);
        const place = readAt ? `${readAt.file}:${readAt.line} ${hasPrompt ? text : ''}` : text;
        if (hasPrompt ? printed.trim().includes('\n') : printed.trim() && !/^(enter|please|type|input)/i.test(text))
          answers++;
        const count = counts.get(place) ?? 0;
        counts.set(place, count + 1);
        return { key: count < (this.leading.get(place) ?? 0) ? `${place} ${count}` : place, text, turn, answers };
      });
  }

  private settingOf({ key, text, turn }: Read): Setting {
    const words = text.match(/\p{L}+/gu)?.slice(0, 4);
    const number = this.prompts.length + 1;
    const asked = clip(
      lastLine(turn.printed)
        .trim()
        .replace(/[\s:>]+$/, ''),
      40,
    );
    const label = words && !key.endsWith(' ') ? words.join('-').toLowerCase() : `input-${number}`;
    const name = label.startsWith('input-') ? `input ${number}` : `the answer to "${asked}"`;
    return { path: key, name, label, clues: this.cluesAt(turn.readAt) };
  }

  /** `runs` has the reads of each example that reaches the prompt. */
  private promptOf(runs: Read[][]): Prompt {
    const [head] = runs.flat() as [Read];
    const setting = this.settingOf(head);
    const inputs = runs
      .map((reads) => reads.flatMap(({ turn }) => turn.input ?? []))
      .filter(({ length }) => length > 0);
    const closers = closersOf(inputs, setting.clues);
    const rows = inputs.map((row) =>
      row
        .filter((input, at) => at < row.length - 1 || !closers.some((closer) => isSame(closer, input)))
        .flatMap((input) => lineOf(input) ?? []),
    );
    const lastLines = rows.flatMap((row) => row.at(-1) ?? []);
    const known = { key: head.key, texts: new Set<string>(), next: new Set<string>(), closers, lastLines };
    if (rows.flat().length === 0)
      return closers.length > 0 ? { ...known, line: undefined, all: noLines } : this.guessed(head, false);
    const isOnce = closers.length === 0 && rows.every(({ length }) => length === 1);
    // Lines that get no answer are the items of a list. Each of the others is a move of its own.
    const isAnswered = runs.some((reads) => reads[0]?.answers !== reads.at(-1)?.answers);
    const isChoice = rows.flat().some((line) => setting.clues.texts.includes(line));
    if (isOnce || isAnswered || isChoice) {
      const line = textShape(rows.flat(), setting);
      return {
        ...known,
        line,
        all:
          isOnce && runs.flat().every(({ turn }) => turn.printed === '')
            ? onlyOnce(line, setting)
            : moves(line, isOnce, closers.length > 0),
      };
    }
    const list = { ...setting, name: setting.name.replace('the answer to', 'the list typed at') };
    const line = textShape(
      rows.flat(),
      inside(
        list,
        'item',
        setting.name.replace(/^the answer|^input/, (word) => (word === 'input' ? 'a line of input' : 'an answer')),
      ),
    );
    // A program that reads to the end of its input may still take just so many lines.
    const hasAnyLength = closers.some((closer) => 'line' in closer);
    return { ...known, line, all: listShape(rows, line, list, { hasAnyLength }) };
  }

  /** A prompt in a branch that no example takes. It gets what the solution compares its line with, or a small number. */
  private guessed(read: Read, adds = true): Prompt {
    const setting = this.settingOf(read);
    const { texts, declared } = setting.clues;
    const twin = this.prompts.find((other) => other.all && read.text !== '' && other.texts.has(read.text));
    const samples = texts.length > 0 ? texts : numeric.test(declared) ? ['2', '9'] : ['pear', 'lemon'];
    const line = twin?.line ?? textShape(samples, setting);
    const prompt = {
      key: read.key,
      texts: new Set<string>(),
      next: new Set<string>(),
      closers: [],
      lastLines: [],
      line,
    };
    if (!adds) return { ...prompt, all: moves(line, true, false) };
    this.prompts.push(prompt);
    return prompt;
  }
}

const noLines: Shape = { make: () => [], see: () => [], simpler: () => [], reordered: (value) => value };

/** Lines that have nothing to do with each other. */
function moves(line: Shape, isOnce: boolean, isClosed: boolean): Shape {
  return {
    make: (making) => Array.from({ length: isOnce ? 1 : making.random(6) + Number(isClosed) }, () => line.make(making)),
    see(value, note) {
      const measures = (value as Value[]).map((each) => line.see(each, note));
      return isOnce ? (measures.at(-1) ?? []) : [];
    },
    simpler(value) {
      const lines = value as Value[];
      const each = lines.flatMap((own, index) => line.simpler(own).map((other) => lines.with(index, other)));
      return [...(isOnce && lines.length === 1 ? [] : shorter(lines)), ...each];
    },
    reordered: (value, order) => (value as Value[]).map((each) => line.reordered(each, order)),
  };
}

/** A program that reads again without a word has not found all that the line should have held. */
function onlyOnce(line: Shape, setting: Setting): Shape {
  const shape = moves(line, true, false);
  return {
    ...shape,
    see(value, note) {
      if ((value as Value[]).length > 1) note(setting, 'unlike');
      return shape.see(value, note);
    },
  };
}

function closersOf(rows: Input[][], { texts, compared }: Clues): Input[] {
  const lasts = distinct(rows.map((row) => row.at(-1) as Input));
  if (lasts.length > 0 && lasts.every((input) => 'end' in input)) return lasts;
  const isNamed = (line: string | undefined): boolean =>
    line === '' ||
    texts.includes(line?.toLowerCase() ?? '') ||
    texts.includes(line ?? '') ||
    compared.includes(Number(line));
  const earlier = rows.flatMap((row) => row.slice(0, -1));
  const areNegative = (inputs: Input[]): boolean[] => inputs.map((input) => Number(lineOf(input)) < 0);
  const isNumeric = (input: Input): boolean => /^-?\d/.test(lineOf(input) ?? '');
  const areApart =
    (lasts.length === 1 && (isNamed(lineOf(lasts[0])) || (earlier.every(isNumeric) && !lasts.some(isNumeric)))) ||
    (areNegative(lasts).every(Boolean) && !areNegative(earlier).includes(true) && compared.includes(0));
  return areApart && earlier.length > 0 && !earlier.some((input) => lasts.some((last) => isSame(last, input)))
    ? lasts
    : [];
}

/** A program with no prompts may read all its lines with one statement. A first line may count the others, or differ from them. */
function leadingLines(runs: Read[][]): number {
  if (runs.flat().some(({ turn }) => turn.printed !== '')) return 0;
  const rows = runs.map((reads) => reads.flatMap(({ turn }) => lineOf(turn.input) ?? []));
  const formOf = (line: string): string => line.replace(/-?[\d.]+/g, '0').replace(/\p{L}+/gu, 'a');
  if (runs.some(({ length }) => length < 2) || rows.some(({ length }) => length === 0)) return 0;
  if (rows.every(([first = '', ...rest]) => Number.parseInt(first, 10) === rest.length)) return 1;
  const [count = 0, other] = distinct(rows.map(({ length }) => length));
  if (other === undefined && count <= 3) return count;
  return Number(rows.every(([first = '', ...rest]) => rest.every((line) => formOf(line) !== formOf(first))));
}
