/** The dialogue of a new case. It is exact only where every example is, and otherwise leaves free all that they do. */
import { find } from '../../core/compare/text.js';
import { joined } from '../../core/judge/dialogue.js';
import type { Matcher, Script, Template, Turn } from '../../core/model/assignment.js';
import type { RecordedTurn, Recording } from '../../core/model/recording.js';
import type { Submission } from '../../core/model/submission.js';
import { matcherFor, tokens, valueFinder } from '../record/free.js';
import type { Example } from './examples.js';
import { allowingNoise, hasLongFraction, isShort } from './rounding.js';
import { distinct } from './shapes/shape.js';
import type { Wording } from './wording.js';

/** A value in the printed text. Those with one key stand in the same place of the same sentence. */
interface Shown {
  key: string;
  token: string;
  at: number;
}

const turnsOf = ({ stdin }: Script, { turns }: Recording): RecordedTurn[] => (stdin ? [joined(turns)] : turns);
const linesOf = ({ turns }: Recording): string[] =>
  turns.flatMap(({ input }) => (input && 'line' in input ? input.line : []));

export class ExpectedTurns {
  readonly isExact: boolean;
  /** The widest tolerance that an example gives a printed number. */
  private readonly within: number | undefined;
  /** Whether the examples fail a program that shows another value there. */
  private readonly demanded = new Map<string, boolean>();
  /** The examples' turns, by what the reference prints in them. */
  private readonly written = new Map<string, Turn[]>();
  /** The examples ask for every value that `record --free` would. */
  private readonly isThorough: boolean;
  /** The keys of the places where the solution prints a float as it is, noise and all. */
  private readonly unrounded = new Set<string>();
  /** An example prints a fraction in full, so a correct program does not round. */
  private readonly printsInFull: boolean;

  constructor(
    examples: Example[],
    private readonly wording: Wording,
    private readonly solution: Submission | undefined,
    passes: (script: Script, recording: Recording) => boolean,
  ) {
    const turns = examples.flatMap(({ script }) => script.turns);
    const parts = turns.flatMap(({ prints = [], shows }) => [...prints, ...shows]);
    const tolerances = parts.flatMap((part) => (typeof part !== 'string' && 'near' in part ? part.within : []));
    this.within = tolerances.length > 0 ? Math.max(...tolerances) : undefined;
    const isFixed = (prints: Template | undefined): boolean =>
      prints?.every((part) => typeof part === 'string' || 'near' in part) ?? false;
    this.isExact =
      turns.every(({ prints }) => isFixed(prints)) && examples.every(({ script }) => script.ending !== 'any');

    const answers: boolean[] = [];
    for (const { script, recording } of this.isExact ? [] : examples) {
      const own = turnsOf(script, recording);
      const answersIn = this.answerFinder(script, recording);
      for (const [index, turn] of own.entries()) {
        const text = wording.masked(turn.printed);
        this.written.set(text, [...(this.written.get(text) ?? []), script.turns[index] ?? { shows: [], never: [] }]);
        for (const { key, token } of this.shownIn(turn.printed)) {
          const printed = turn.printed.replace(tokens, (other) => (other === token ? '98765' : other));
          const isDemanded = !passes(script, { ...recording, turns: own.with(index, { ...turn, printed }) });
          if (answersIn(turn.printed).includes(token)) answers.push(isDemanded);
          // A value that comes twice in a turn may be asked for because of either place.
          const isAlone = turn.printed.match(tokens)?.filter((other) => other === token).length === 1;
          if (isAlone || !isDemanded) this.demanded.set(key, isDemanded && this.demanded.get(key) !== false);
        }
      }
    }
    this.isThorough = answers.length > 0 && answers.every(Boolean);
    this.printsInFull = examples.some(({ recording }) =>
      recording.turns.some(({ printed }) => hasLongFraction(printed)),
    );
    for (const { script, recording } of examples) this.learn(script, recording);
  }

  learn(given: Script, recording: Recording): void {
    for (const { printed } of turnsOf(given, recording).filter((turn) => hasLongFraction(turn.printed)))
      for (const { key, token } of this.shownIn(printed)) if (hasLongFraction(token)) this.unrounded.add(key);
  }

  turnsFor(given: Script, recording: Recording): Turn[] {
    const answersIn = this.isExact ? () => [] : this.answerFinder(given, recording);
    return turnsOf(given, recording).map(({ printed, input }) => ({
      ...(this.isExact
        ? { prints: this.template(given, printed), shows: [], never: [] }
        : this.free(given, printed, answersIn(printed))),
      ...(input && { type: 'line' in input ? input.line : input }),
    }));
  }

  private template(given: Script, printed: string): Template {
    const { within } = this;
    if (within === undefined) return given.tokens ? [printed].filter(Boolean) : this.withNoiseAllowed(printed);
    const parts = printed.split(/((?<![\p{L}\d.])-?\d+\.\d+)/u);
    return parts.map((part, index) => (index % 2 ? { near: Number(part), within } : part)).filter(Boolean);
  }

  /** Another program may have noise in an unrounded number where the solution has none. */
  private withNoiseAllowed(printed: string): Template {
    const parts: Template = [];
    let done = 0;
    for (const { key, token, at } of this.unrounded.size > 0 ? this.shownIn(printed) : []) {
      const number = Number(token);
      if (!this.unrounded.has(key) || !Number.isFinite(number) || !(this.printsInFull || isShort(number))) continue;
      parts.push(printed.slice(done, at), allowingNoise(number));
      done = at + token.length;
    }
    return [...parts, printed.slice(done)].filter(Boolean);
  }

  private free({ ignore }: Script, printed: string, answers: string[]): Pick<Turn, 'shows' | 'never' | 'message'> {
    const values = this.shownIn(printed)
      .filter(({ key, token }) => this.demanded.get(key) ?? (this.isThorough && answers.includes(token)))
      .map(({ token }): Matcher => {
        const matcher = matcherFor(token);
        return typeof matcher === 'object' && 'near' in matcher
          ? { near: matcher.near, within: Math.max(matcher.within, this.within ?? 0) }
          : matcher;
      });
    // The author's own words hold wherever the reference says the same thing, if they are in every such turn.
    const alike = this.written.get(this.wording.masked(printed)) ?? [];
    const isWording = (matcher: Matcher): boolean =>
      typeof matcher === 'string'
        ? !matcher.match(tokens)?.some((token) => this.wording.isValue(token))
        : 'pattern' in matcher && !/\d/.test(matcher.pattern);
    const shared = (key: 'shows' | 'never'): Matcher[] =>
      (alike[0]?.[key] ?? []).filter(
        (matcher) =>
          isWording(matcher) &&
          Boolean(find(matcher, printed, ignore)) === (key === 'shows') &&
          alike.every((turn) => JSON.stringify(turn[key]).includes(JSON.stringify(matcher))),
      );
    const message = alike.length > 0 && alike.every((turn) => turn.message);
    return { shows: distinct([...shared('shows'), ...values]), never: shared('never'), ...(message && { message }) };
  }

  private shownIn(printed: string): Shown[] {
    return [...printed.matchAll(/.+/g)].flatMap(({ 0: line, index: start }) =>
      [...line.matchAll(tokens)]
        .filter(([token]) => this.wording.isValue(token))
        .map(({ 0: token, index }) => ({
          key: `${this.wording.masked(line)} ${this.wording.masked(line.slice(0, index)).length}`,
          token,
          at: start + index,
        })),
    );
  }

  private answerFinder({ args, draws }: Script, recording: Recording): (printed: string) => string[] {
    const drawn = draws.flatMap(({ items, picks }) => picks.map((index) => items[index] ?? ''));
    return valueFinder({ solution: this.solution, given: [...args, ...linesOf(recording)], drawn });
  }
}
