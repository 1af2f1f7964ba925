import type { Location } from '../support/location.js';
import { createRecording, type Player, type RecordedTurn } from './recording.js';

/** Builds a recording, turn by turn, while a player answers. */
export class Recorder {
  readonly recording = createRecording({ kind: 'waiting' });

  constructor(private readonly player: Player) {}

  private get turn(): RecordedTurn {
    return this.recording.turns.at(-1) as RecordedTurn;
  }

  print(text: string): void {
    const { turn } = this;
    if (text.startsWith('\n') && turn.printed.endsWith('\r')) turn.printed = turn.printed.slice(0, -1);
    turn.printed += text.replaceAll('\r\n', '\n');
  }

  /** The text that follows comes from this statement. */
  printsAt(at: Location): void {
    this.turn.sources.push({ offset: this.turn.printed.length, at });
  }

  /** Drops what was printed while the program was being loaded. */
  forgetText(): void {
    Object.assign(this.turn, { printed: '', sources: [] });
  }

  drew(draw: { range?: number | undefined; shuffle?: boolean | undefined; at?: Location | undefined }): void {
    this.recording.draws.push({ ...draw, turn: this.recording.turns.length - 1 });
  }

  /** The player's line, which ends this turn; undefined when there is none. */
  async read(at?: Location): Promise<string | undefined> {
    const { turn } = this;
    turn.readAt = at;
    const line = await this.player(turn.printed);
    if (line !== undefined) {
      turn.typed = line;
      this.recording.turns.push({ printed: '', sources: [] });
    }
    return line;
  }
}
