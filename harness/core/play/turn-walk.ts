import { find, normalise } from '../compare/text.js';
import type { Script, Turn } from '../model/assignment.js';
import type { Input } from '../model/recording.js';
/** Where a turn of the program stands in the script. */
export interface Position {
  specTurn: number;
  /** What `shows` and `never` look at: this turn's text, after that of the optional turns before it. */
  text: string;
  /** What to type. Absent when the script is over, or the line cannot be worked out. */
  input?: Input | undefined;
}

/**
 * Walks through a script's turns. The same walk types while the program runs and leads the
 * judge through the recording, so the two cannot disagree about which turn is which.
 */
export class TurnWalk {
  private index = 0;
  private carried = '';

  constructor(private readonly script: Script) {}

  private get current(): Turn {
    return this.script.turns[this.index] as Turn;
  }

  /** Whether all that must be typed has been. */
  get isSpent(): boolean {
    return this.script.turns.slice(this.index, -1).every((turn) => turn.optional);
  }

  /** The program printed this and waits. */
  atRead(printed: string): Position {
    const { ignore } = this.script;
    const text = this.textWith(printed);
    const isMeant = ({ shows, never }: Turn): boolean =>
      shows.every((matcher) => find(matcher, text, ignore)) && !never.some((matcher) => find(matcher, text, ignore));
    while (this.current.optional && !(isMeant(this.current) && this.inputFor(text))) this.index++;
    const position = { specTurn: this.index, text, input: this.inputFor(text) };
    this.carried = this.current.optional ? this.carried + printed : '';
    // On the screen, the typed line keeps a prompt's last word from the next.
    if (/[\p{L}\d]$/u.test(this.carried.slice(-2))) this.carried += ' ';
    if (position.input) this.index++;
    return position;
  }

  /** The program printed this and ended. */
  atEnd(printed: string): Position {
    while (this.current.optional) this.index++;
    return { specTurn: this.index, text: this.textWith(printed) };
  }

  private textWith(printed: string): string {
    return normalise(this.carried + printed, this.script.ignore, false);
  }

  private inputFor(text: string): Input | undefined {
    const { type } = this.current;
    if (typeof type === 'string') return { line: type };
    if (!type || !('from' in type)) return type;
    const match = find({ pattern: type.from }, text, this.script.ignore);
    // The expression is the spec's own code. The program's text reaches it only as a value.
    const value =
      match && (type.answer ? new Function('match', `return (${type.answer})`)(match) : (match[1] ?? match[0]));
    return value === undefined || value === null ? undefined : { line: String(value).replace(/[\r\n]/g, ' ') };
  }
}
