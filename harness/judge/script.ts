import type { Answer, Run, Turn } from '../spec/assignment.js';
import type { Failure } from './failure.js';
import { compare, find, normalise } from './text.js';

const anyMessage = { pattern: '\\S', means: 'a message' };

/**
 * Walks through a run's turns. The same walk types the lines while the program runs and judges
 * the recording afterwards, so the two cannot disagree about which turn is which.
 */
export class Script {
  private index = 0;
  private turn = -1;
  private carried = '';
  /** The text of the latest turn that needed no message. It ends in the prompt, if there is one. */
  private plain = '';

  constructor(private readonly run: Run) {}

  private get current(): Turn {
    return this.run.turns[this.index] as Turn;
  }

  /** Whether every line has been typed. */
  get isSpent(): boolean {
    return this.run.turns.slice(this.index, -1).every((turn) => turn.optional);
  }

  /** The program printed this and waits. Gives the line, or what is wrong, or nothing if the dialogue is complete. */
  atRead(printed: string): string | Failure | undefined {
    this.turn++;
    for (; this.current.optional; this.index++) {
      const line = this.judgeText(printed) ?? this.line(printed);
      if (typeof line !== 'string') continue;
      this.carried += printed;
      this.index++;
      return line;
    }
    const outcome = this.judgeText(printed) ?? this.line(printed);
    if (outcome === undefined)
      return ['waits', 'any'].includes(this.run.ending) ? undefined : { kind: 'extra-read', turn: this.turn };
    this.carried = '';
    if (!this.current.message) this.plain = printed;
    if (typeof outcome === 'string') this.index++;
    return outcome;
  }

  /** The program printed this and ended. */
  atEnd(printed: string): Failure | undefined {
    this.turn++;
    while (this.current.optional) this.index++;
    const failure = this.judgeText(printed);
    if (this.isSpent && this.run.ending !== 'waits') return failure;
    if (failure?.kind === 'shown' || (failure?.kind === 'output' && failure.actual !== '')) return failure;
    const unused = this.run.turns
      .slice(this.index)
      .flatMap(({ type, optional }) => (typeof type === 'string' && !optional ? [type] : []));
    return { kind: 'ended-early', turn: this.turn, unused };
  }

  private judgeText(printed: string): Failure | undefined {
    const { prints, shows, never, message, type } = this.current;
    const { ignore, ending } = this.run;
    const where = { turn: this.turn, specTurn: this.index };
    const difference = prints && compare(prints, printed, ignore, type === undefined && ending === 'any');
    if (difference) return { kind: 'output', ...where, ...difference };
    if (shows.length + never.length === 0 && !message) return undefined;
    const actual = normalise(this.carried + printed, ignore, false);
    if (message && normalise(this.plain, ignore).trimEnd().endsWith(actual.trim()))
      return { kind: 'not-shown', ...where, matcher: anyMessage, actual };
    const lacking = shows.find((matcher) => !find(matcher, actual, ignore));
    if (lacking) return { kind: 'not-shown', ...where, matcher: lacking, actual };
    for (const matcher of never) {
      const found = find(matcher, actual, ignore)?.[0];
      if (found !== undefined) return { kind: 'shown', ...where, matcher, actual, found };
    }
    return undefined;
  }

  private line(printed: string): string | Failure | undefined {
    const { type } = this.current;
    if (typeof type !== 'object') return type;
    const actual = normalise(this.carried + printed, this.run.ignore, false);
    const matcher = { pattern: type.from, means: type.means };
    const match = find(matcher, actual, this.run.ignore);
    return (
      (match && workOut(type, match)) ?? { kind: 'not-shown', turn: this.turn, specTurn: this.index, matcher, actual }
    );
  }
}

/** The expression is the spec's own code. The program's text reaches it only as a value. */
function workOut({ answer }: Answer, match: RegExpExecArray): string | undefined {
  const value = answer ? new Function('match', `return (${answer})`)(match) : (match[1] ?? match[0]);
  return value === undefined || value === null ? undefined : String(value).replace(/[\r\n]/g, ' ');
}
