import { constants } from 'node:os';
import type { Limits } from '../../core/model/assignment.js';
import type { Job } from '../../core/model/job.js';
import type { Location } from '../../core/model/location.js';
import type { Frame } from '../../core/model/protocol.js';
import { type Ending, inputText, type Recording, type Runner } from '../../core/model/recording.js';
import type { Recorder } from '../../core/play/recorder.js';
import { standIn } from '../../core/play/stand-in.js';
import type { Executable, Runtime } from './executable.js';
import { frameReader } from './frames.js';
import type { Lane, Request } from './lane.js';
import { Monitor } from './monitor.js';

export interface Setting {
  lane: Lane;
  request: Request;
  job: Job;
  executable: Executable;
  runtime: Runtime;
  limits: Limits;
  recorder: Recorder;
  oracle: Runner | undefined;
}

const fatalSignals = [
  'SIGILL',
  'SIGTRAP',
  'SIGABRT',
  'SIGBUS',
  'SIGFPE',
  'SIGKILL',
  'SIGSEGV',
  'SIGTERM',
  'SIGXFSZ',
] as const;
const most = { stderrBytes: 16_384, frameBytes: 32 * 2 ** 20, standInCalls: 2000 };

/** One run of a process: it turns what the process sends into a recording, and answers its reads. */
export class Conversation {
  readonly monitor: Monitor;
  private readonly recording: Recording;
  private readonly decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  private readonly queue: (Buffer | Frame)[] = [];
  private readonly stderr: Buffer[] = [];
  private readonly used = { textBytes: 0, stderrBytes: 0, frameBytes: 0, standInCalls: 0 };
  private ending: Ending | undefined;
  private exitAt: Location | undefined;
  private status: number | undefined;
  private stderrEnded = false;
  private answering = false;
  private dismissed = false;
  private over = false;
  private settle: (error?: unknown) => void = () => {};

  constructor(private readonly setting: Setting) {
    const { lane, request, runtime, limits, executable, recorder } = setting;
    this.recording = recorder.recording;
    this.monitor = new Monitor({
      processes: () => lane.processes(),
      input: () => lane.input(),
      cpuMs: request.cpuMs + runtime.startupMs,
      idleMs: request.cpuMs,
      memoryMiB: limits.memoryMiB + runtime.ownMiB,
      unhooked: !executable.hooked,
      onLimit: (limit) => this.abort({ kind: 'limit', limit }),
      isDecided: () => this.ending !== undefined,
      onRead: () => this.answer(this.readUnhooked()),
    });
  }

  async run(): Promise<Recording> {
    const { lane, request } = this.setting;
    const done = new Promise<void>((resolve, reject) => {
      this.settle = (error) => {
        this.over = true;
        this.monitor.stop();
        lane.finish();
        if (error) reject(error);
        else resolve();
      };
    });
    const readStdout = frameReader(request.token, (item) => this.queue.push(item));
    lane.start(request, {
      stdout: (chunk) => {
        this.monitor.noteEvent();
        this.used.frameBytes += chunk.length;
        if (this.used.frameBytes > most.frameBytes + this.setting.limits.outputKiB * 1024) this.flood();
        readStdout(chunk);
        this.drain();
      },
      stderr: frameReader(request.token, (item) => this.hearStderr(item)),
      closed: (status) => this.closed(status),
    });
    await done;
    this.recording.stderr = Buffer.concat(this.stderr).toString('utf8', 0, most.stderrBytes);
    this.recording.ending = this.ending ?? this.endingFromStatus(this.status ?? 0);
    return this.recording;
  }

  private endingFromStatus(status: number): Ending {
    const signal = fatalSignals.find((name) => constants.signals[name] + 128 === status);
    const found = this.setting.executable.findCrash?.(status, this.recording.stderr);
    if (found) return found;
    if (signal) return { kind: 'crash', error: signal, message: '', frames: [] };
    try {
      this.decoder.decode();
    } catch {
      return { kind: 'encoding' };
    }
    return { kind: 'exited', status, at: this.exitAt };
  }

  private hearStderr(item: Buffer | Frame): void {
    if (Buffer.isBuffer(item)) {
      if (this.used.stderrBytes < most.stderrBytes) this.stderr.push(item);
      this.used.stderrBytes += item.length;
    } else if (item.t === 'ended') {
      this.stderrEnded = true;
      this.drain();
    }
  }

  private closed(status: number): void {
    if (this.setting.lane.supervised && status <= 128 && !this.ending) {
      this.settle(
        new Error(`The process that starts programs ended with status ${status}. ${Buffer.concat(this.stderr)}`),
      );
    }
    this.stderrEnded = true;
    this.queue.push({ t: 'ended', status });
    this.drain();
  }

  private drain(): void {
    let taken = 0;
    while (!this.over && !this.answering && taken < this.queue.length) {
      const item = this.queue[taken++] as Buffer | Frame;
      if (Buffer.isBuffer(item)) this.print(item);
      else this.handle(item);
    }
    this.queue.splice(0, taken);
    if (!this.over && !this.answering && this.status !== undefined && this.stderrEnded) this.settle();
  }

  private print(bytes: Buffer): void {
    if (this.ending) return;
    const room = this.setting.limits.outputKiB * 1024 - this.used.textBytes;
    this.used.textBytes += bytes.length;
    try {
      this.setting.recorder.print(this.decoder.decode(bytes.subarray(0, room), { stream: true }));
      if (bytes.length > room) this.flood();
    } catch {
      this.abort({ kind: 'encoding' });
    }
  }

  private flood(): void {
    this.abort({ kind: 'limit', limit: 'output' });
  }

  private handle(frame: Frame): void {
    const { recording } = this;
    const { recorder, job } = this.setting;
    if (frame.t === 'ended') this.status ??= frame.status;
    else if (this.ending) {
      if ((frame.t === 'read' && !frame.served) || frame.t === 'stand-in') this.dismiss(this.ending);
    } else if (frame.t === 'read') this.answer(this.read(frame));
    else if (frame.t === 'stand-in') this.answer(this.standIn(frame));
    else if (frame.t === 'at') recorder.printsAt(frame.at);
    else if (frame.t === 'draw') recorder.drew({ range: frame.range, shuffle: frame.shuffle, at: frame.at });
    else if (frame.t === 'definition') recording.definition = frame.at;
    else if (frame.t === 'returned') recording.returned.push(frame.value);
    else if (frame.t === 'exit') this.exitAt = frame.at;
    else if (frame.t === 'fault') this.ending = frame.fault;
    else if (frame.t === 'note') recording.notes.push(frame);
    else if (frame.t === 'checked') recording.checks.push({ ...frame, inspected: frame.inspected ?? {} });
    else if (frame.t === 'called') recording.calls[frame.name] = (recording.calls[frame.name] ?? 0) + 1;
    // A whole program has neither loading nor statements, and must not hide its text by claiming so.
    else if (job.call && frame.t === 'loaded') {
      if (recording.turns.length === 1) recorder.forgetText();
      recording.calls = {};
      recording.draws = [];
    } else if (job.call && frame.t === 'done') {
      recording.inspected = frame.inspected ?? {};
      recording.openFiles = frame.openFiles ?? [];
      this.ending = { kind: 'returned' };
    }
  }

  private answer(work: Promise<void>): void {
    this.answering = true;
    this.monitor.pauseFor(work).then(() => {
      this.answering = false;
      this.drain();
    }, this.settle);
  }

  private async read({ at, served }: Extract<Frame, { t: 'read' }>): Promise<void> {
    const input = await this.setting.recorder.read(at);
    const line = input && inputText(input);
    if (served) this.ending ??= line === undefined ? { kind: 'waiting' } : undefined;
    else if (line === undefined) this.dismiss({ kind: 'waiting' });
    else if (!this.over) this.setting.lane.type(line);
  }

  private async readUnhooked(): Promise<void> {
    const { lane, recorder } = this.setting;
    // A part of the line may be left unread, for the next job to find.
    lane.reusable = false;
    const input = this.ending ? undefined : await recorder.read();
    const line = input && inputText(input);
    if (line === undefined) this.abort({ kind: 'waiting' });
    else lane.type(line);
  }

  private async standIn(frame: Extract<Frame, { t: 'stand-in' }>): Promise<void> {
    const { name } = frame;
    const { job, recorder, oracle, lane } = this.setting;
    if (++this.used.standInCalls > most.standInCalls) return this.dismiss({ kind: 'limit', limit: 'cpu' });
    const reply =
      oracle && job.standIns.includes(name)
        ? await standIn(frame, { job, recorder, reference: oracle, files: job.files })
        : 'refused';
    const message = `${name} was called with arguments that it cannot take`;
    if (reply === 'waiting') this.dismiss({ kind: 'waiting' });
    else if (reply === 'refused') this.dismiss({ kind: 'crash', error: 'TypeError', message, frames: [] });
    else if (!this.over)
      lane.type(
        JSON.stringify({
          ...reply.reply,
          ...(reply.reply.raised?.error === 'ENOENT' && { missingFile: reply.reply.raised.message }),
        }),
      );
  }

  /** Tells a waiting hook to end its process, which keeps the lane fit for use. */
  private dismiss(ending: Ending): void {
    this.ending ??= ending;
    if (this.dismissed) this.abort(ending);
    else if (!this.over) this.setting.lane.type(this.setting.request.token);
    this.dismissed = true;
  }

  private abort(ending: Ending): void {
    if (this.over) return;
    this.ending ??= ending;
    this.setting.lane.reusable = false;
    this.settle();
  }
}
