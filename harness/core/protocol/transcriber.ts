import type { Job } from '../model/job.js';
import type { Location } from '../model/location.js';
import type { Frame } from '../model/protocol.js';
import type { Ending, Note, Recording } from '../model/recording.js';
import type { Value } from '../model/value.js';
import type { Recorder } from '../play/recorder.js';
import type { Oversized, StreamItem } from './frame-reader.js';
import { TraceRecorder } from './trace-recorder.js';

/** What whoever drives the program must do before the next item is taken. */
export type Demand =
  | Extract<Frame, { t: 'read' | 'stand-in' | 'ended' }>
  /** The recording is complete and the hook waits: answer it with the token. */
  | { t: 'dismiss' }
  /** The recording is complete and the program runs on: end it. */
  | { t: 'abort' };

const most = { notes: 20, standInCalls: 2000 };
const tooLarge: Value = { $other: 'value', text: 'a value too large to compare' };

/** Turns what a hook sends in one run into a recording. It does no input or output, and never waits. */
export class Transcriber {
  /** Set once the recording is complete. Nothing that comes later changes it. */
  ending: Ending | undefined;
  /** The statement that was seen to start the program, if the job must be run again without it. */
  starts: string | undefined;
  /** Whether a call's statements have yet to begin. */
  loading: boolean;
  private readonly recording: Recording;
  private readonly decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  private readonly tracing: TraceRecorder | undefined;
  private standInCalls = 0;
  private exitAt: Location | undefined;

  /** `room` is how many bytes the program may print. */
  constructor(
    private readonly job: Job,
    private readonly recorder: Recorder,
    private room: number,
  ) {
    this.recording = recorder.recording;
    this.loading = job.call !== undefined;
    this.tracing = job.trace && new TraceRecorder(this.recording, job.trace);
  }

  /** Whether the end of input has been typed, so that no read may be recorded. */
  get inputHasEnded(): boolean {
    const input = this.recording.turns.at(-2)?.input;
    return input !== undefined && 'end' in input;
  }

  take(item: StreamItem): Demand | undefined {
    if (item instanceof Uint8Array) return this.ending ? undefined : this.print(item);
    if (item.t === 'ended') return item;
    if (item.t === 'oversized') return this.takeOversized(item);
    if (item.t === 'stand-in' && ++this.standInCalls > most.standInCalls)
      this.ending ??= { kind: 'limit', limit: 'cpu' };
    if (item.t === 'read' || item.t === 'stand-in') {
      if (!this.ending) return item;
      return item.t === 'read' && item.served ? undefined : { t: 'dismiss' };
    }
    if (!this.ending) this.record(item);
    return undefined;
  }

  /** The ending of a program that left with this status, and reported no fault. */
  exited(status: number): Ending {
    try {
      this.decoder.decode();
    } catch {
      return { kind: 'encoding' };
    }
    return { kind: 'exited', status, at: this.exitAt };
  }

  private print(bytes: Uint8Array): Demand | undefined {
    const fits = bytes.length <= this.room;
    const taken = fits ? bytes : bytes.subarray(0, this.room);
    // Decoding a stream is slow, and text that ends in ASCII leaves no character open.
    const stream = (taken.at(-1) ?? 0x80) >= 0x80;
    try {
      this.recorder.print(this.decoder.decode(taken, { stream }));
    } catch {
      return this.abort({ kind: 'encoding' });
    }
    this.room -= bytes.length;
    return fits ? undefined : this.abort({ kind: 'limit', limit: 'output' });
  }

  private abort(ending: Ending): Demand {
    this.ending ??= ending;
    return { t: 'abort' };
  }

  private takeOversized({ was }: Oversized): Demand | undefined {
    const unknown = (names: string[] = []): Record<string, Value> =>
      Object.fromEntries(names.map((name) => [name, tooLarge]));
    if (was === 'returned') return this.take({ t: was, value: tooLarge });
    if (was === 'done') return this.take({ t: was, inspected: unknown(this.job.inspect) });
    if (was !== 'checked') return this.abort({ kind: 'limit', limit: 'memory' });
    return this.take({ t: was, value: tooLarge, inspected: unknown(this.nextCheck()?.inspect) });
  }

  private nextCheck(): { inspect: string[] } | undefined {
    const checks = this.job.call?.flatMap(({ check }) => check ?? []) ?? [];
    const done = this.recording.checks.length;
    return done < checks.length * this.job.repeat ? checks[done % checks.length] : undefined;
  }

  private record(frame: Frame): void {
    const { recording, recorder, job } = this;
    if (frame.t === 'at') recorder.printsAt(frame.at);
    else if (frame.t === 'draw') recorder.drew(fieldsOf(frame));
    else if (frame.t === 'note') this.note(fieldsOf(frame));
    else if (frame.t === 'tested') recording.tests = fieldsOf(frame);
    else if (frame.t === 'listed' || frame.t === 'test' || frame.t === 'outcome') this.recordSuite(frame);
    else if (frame.t === 'exit') this.exitAt = frame.at;
    else if (frame.t === 'fault') this.ending = frame.fault;
    else if (frame.t === 'step' || frame.t === 'skipped' || frame.t === 'cut') {
      if (!this.loading) this.tracing?.take(frame);
      if (recording.trace?.cut) this.ending = { kind: 'waiting' };
    } else if (frame.t === 'called') {
      const before = Object.hasOwn(recording.calls, frame.name) ? recording.calls[frame.name] : 0;
      if (job.count.includes(frame.name)) recording.calls[frame.name] = (before ?? 0) + 1;
    }
    // A whole program has neither loading nor statements, and must not hide its text by claiming so.
    else if (job.call) this.recordCall(frame);
  }

  /** Only the tests that were asked for count, each once. */
  private recordSuite(frame: Extract<Frame, { t: 'listed' | 'test' | 'outcome' }>): void {
    const { recording } = this;
    const { suite } = this.job;
    if (frame.t === 'listed') {
      if (suite && !suite.tests) recording.listing = fieldsOf(frame);
      return;
    }
    const begun = recording.suite?.findLast(({ id }) => id === frame.id);
    if (frame.t === 'outcome') {
      const { t: _, id: _id, ...outcome } = frame;
      if (begun) begun.outcome ??= outcome;
    } else if (!begun && suite?.tests?.some(({ id }) => id === frame.id)) {
      const from = recording.turns.reduce((length, { printed }) => length + printed.length, 0);
      recording.suite ??= [];
      recording.suite.push({ id: frame.id, from });
    }
  }

  private recordCall(frame: Frame): void {
    const { recording, recorder, job } = this;
    const nothingTyped = recording.turns.length === 1;
    if (frame.t === 'definition') recording.definition = frame.at;
    // A player cannot be wound back, so a run that has asked it is never abandoned.
    else if (frame.t === 'starts' && this.loading && nothingTyped) {
      this.starts = frame.statement;
      this.ending = { kind: 'waiting' };
    } else if (frame.t === 'loaded' && this.loading) {
      this.loading = false;
      if (nothingTyped) recorder.forgetText();
      recording.calls = {};
      if (recording.draws.length > 0) recording.drewWhileLoading = true;
      recording.draws = [];
    } else if (frame.t === 'checked' && this.nextCheck()) {
      const { definition } = recording;
      recording.checks.push({ inspected: {}, ...fieldsOf(frame), ...(definition && { definition }) });
    } else if (frame.t === 'returned' && recording.returned.length < job.repeat) {
      if (recording.returned.push(frame.value) === 1 && frame.isUndefined) recording.isUndefined = true;
    } else if (frame.t === 'done') {
      recording.inspected = frame.inspected ?? {};
      recording.openFiles = frame.openFiles ?? [];
      this.ending = { kind: 'returned' };
    }
  }

  private note(note: Note): void {
    const { notes } = this.recording;
    const isKnown = notes.some(({ code, detail }) => code === note.code && detail === note.detail);
    if (!isKnown && notes.length < most.notes) notes.push(note);
  }
}

function fieldsOf<T extends Frame>({ t: _, ...fields }: T): Omit<T, 't'> {
  return fields;
}
