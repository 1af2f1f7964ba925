import type { Frame } from '../model/protocol.js';
import type { Recording } from '../model/recording.js';
import type { RecordedTrace, TraceOrder } from '../model/trace.js';

/** A line has at most a call, itself, a throw and a return. More than that is not from a hook. */
const eventsOfLine = 4;

/** Keeps the frames of a traced run in its recording, each with how far the output had come. */
export class TraceRecorder {
  private readonly trace: RecordedTrace = { events: [], counts: Object.create(null), lines: 0 };
  private readonly room: number;
  private skipped = 0;
  /** The turns that are over, and the characters in them. */
  private readonly past = { turns: 0, printed: 0 };

  constructor(
    private readonly recording: Recording,
    { first, resume, most }: TraceOrder,
  ) {
    recording.trace = this.trace;
    this.room = eventsOfLine * (first + Math.max(0, most - resume));
  }

  take(frame: Extract<Frame, { t: 'step' | 'skipped' | 'cut' }>): void {
    if (frame.t === 'cut' || this.trace.events.length >= this.room) this.trace.cut = true;
    else if (frame.t === 'skipped') {
      for (const [line, times] of frame.counts) {
        this.count(frame.file, line, times);
        this.skipped += times;
      }
    } else {
      const { t: _, ...event } = frame;
      const { skipped } = this;
      this.trace.events.push({ ...event, ...this.progress(), ...(skipped > 0 && { skipped }) });
      this.skipped = 0;
      if (event.event === 'line') this.count(event.file, event.line, 1);
    }
  }

  private count(file: string, line: number, times: number): void {
    const counts = this.trace.counts[file] ?? {};
    this.trace.counts[file] = counts;
    counts[line] = (counts[line] ?? 0) + times;
    this.trace.lines += times;
  }

  private progress(): { printed: number; reads: number } {
    const { past } = this;
    const { turns } = this.recording;
    while (past.turns < turns.length - 1) past.printed += turns[past.turns++]?.printed.length ?? 0;
    return { printed: past.printed + (turns.at(-1)?.printed.length ?? 0), reads: past.turns };
  }
}
