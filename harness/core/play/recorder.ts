import { textOf } from '../model/file.js';
import type { Place } from '../model/location.js';
import { createRecording, type Input, type Player, type RecordedDraw, type RecordedTurn } from '../model/recording.js';

/** What a hook tells of a read. */
export interface Read {
  at?: Place | undefined;
  key?: boolean | undefined;
}

/** Builds a recording, turn by turn, while a player answers. */
export class Recorder {
  readonly recording = createRecording({ kind: 'waiting' });

  /** `piped` takes the place of the player. It shrinks as it is read. */
  constructor(
    private readonly player: Player,
    private piped?: Uint8Array,
  ) {}

  private get turn(): RecordedTurn {
    return this.recording.turns.at(-1) as RecordedTurn;
  }

  print(text: string): void {
    const { turn } = this;
    if (text.startsWith('\n') && turn.printed.endsWith('\r')) turn.printed = turn.printed.slice(0, -1);
    turn.printed += text.replaceAll('\r\n', '\n');
  }

  /** The text that follows comes from this statement; with none, from a stand-in. */
  printsAt(at: Place | undefined): void {
    this.turn.sources.push({ offset: this.turn.printed.length, at });
  }

  /** Drops what was printed while the program was being loaded. */
  forgetText(): void {
    Object.assign(this.turn, { printed: '', sources: [] });
  }

  drew(draw: Omit<RecordedDraw, 'turn'>): void {
    this.recording.draws.push({ ...draw, turn: this.recording.turns.length - 1 });
  }

  /** All that is left of the piped input; undefined when the input is typed. */
  takePiped(): Uint8Array | undefined {
    const { piped } = this;
    this.piped = piped?.subarray(piped.length);
    return piped;
  }

  /** For a reference module or a stand-in, which read by the line. */
  private takePipedLine(piped: Uint8Array): Input {
    const end = piped.indexOf(10) + 1 || piped.length;
    this.piped = piped.subarray(end);
    return end === 0 ? { end: true } : { line: textOf(piped.subarray(0, end)).replace(/\r?\n$/, '') };
  }

  /** The player's input, which ends this turn; undefined when there is none. */
  async read({ at, key }: Read = {}): Promise<Input | undefined> {
    if (this.piped) return this.takePipedLine(this.piped);
    const { turn } = this;
    turn.readAt = at;
    if (key) turn.readsKey = true;
    const input = await this.player(turn.printed);
    if (input) {
      turn.input = input;
      this.recording.turns.push({ printed: '', sources: [] });
    }
    return input;
  }
}
