import { constants } from 'node:os';
import type { Limits } from '../../core/model/assignment.js';
import { type FileEntry, textOf } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Frame } from '../../core/model/protocol.js';
import type { Ending, Input, Player, Runner } from '../../core/model/recording.js';
import { Recorder } from '../../core/play/recorder.js';
import { standIn } from '../../core/play/stand-in.js';
import { answerLine, refusedStandIn } from '../../core/protocol/answers.js';
import type { Attempt } from '../../core/protocol/attempt.js';
import { FrameReader, joined, type StreamItem } from '../../core/protocol/frame-reader.js';
import { type Demand, Transcriber } from '../../core/protocol/transcriber.js';
import type { Executable, Runtime } from './executable.js';
import type { Launcher, Request } from './launcher.js';
import { Monitor } from './monitor.js';
import { filesForStandIn } from './stand-in-files.js';

export interface RunSetting {
  launcher: Launcher;
  request: Request;
  job: Job;
  /** The files that the run begins with. */
  files: FileEntry[];
  executable: Executable;
  runtime: Runtime;
  limits: Limits;
  player: Player;
  /** Answers the calls of stand-ins. */
  reference: Runner | undefined;
}

const fatalSignals = ['ILL', 'TRAP', 'ABRT', 'BUS', 'FPE', 'KILL', 'SEGV', 'TERM', 'XFSZ'] as const;
const most = { stderrBytes: 16_384, frameBytes: 32 * 2 ** 20 };

/** One job while its process runs: it hands what the process sends to a transcriber, and answers what it asks. */
export class LiveRun {
  /** Whether the process that started the program ended before it could say how the program did. */
  launcherDied = false;
  private readonly monitor: Monitor;
  private readonly recorder: Recorder;
  private readonly transcriber: Transcriber;
  private readonly queue: StreamItem[] = [];
  private readonly stderr = { pieces: [] as Uint8Array[], length: 0, ended: false };
  private status: number | undefined;
  private answering = false;
  private dismissed = false;
  private over = false;
  private settle: (error?: unknown) => void = () => {};

  constructor(private readonly setting: RunSetting) {
    const { launcher, request, job, runtime, limits, executable, player } = setting;
    this.recorder = new Recorder(player);
    this.transcriber = new Transcriber(job, this.recorder, limits.outputKiB * 1024);
    this.monitor = new Monitor({
      processes: () => launcher.processes(),
      input: () => launcher.input(),
      cpuMs: request.cpuMs + runtime.startupMs,
      idleMs: request.cpuMs,
      memoryMiB: limits.memoryMiB + runtime.ownMiB,
      unhooked: !executable.hooked,
      isDecided: () => this.transcriber.ending !== undefined,
      isLauncherStopped: () => launcher.isStopped(),
      isOverfull: () => launcher.confined.isOverfull(),
      onLimit: (limit) => this.abort({ kind: 'limit', limit }),
      onRead: () => this.answer(this.readUnhooked()),
    });
  }

  async run(): Promise<Attempt> {
    const { launcher, request, limits } = this.setting;
    const done = new Promise<void>((resolve, reject) => {
      this.settle = (error) => {
        this.over = true;
        this.monitor.stop();
        launcher.finish();
        if (error) reject(error);
        else resolve();
      };
    });
    const stdout = new FrameReader(request.token, (item) => this.queue.push(item));
    const stderr = new FrameReader(request.token, (item) => this.hearStderr(item));
    launcher.start(request, {
      stdout: (chunk) => {
        this.monitor.noteEvent();
        stdout.feed(chunk);
        this.drain();
        if (stdout.bytesTaken > most.frameBytes + limits.outputKiB * 1024)
          this.abort({ kind: 'limit', limit: 'output' });
      },
      stderr: (chunk) => stderr.feed(chunk),
      closed: (status) => this.closed(status),
    });
    await done;
    const { recording } = this.recorder;
    recording.stderr = textOf(joined(this.stderr.pieces).subarray(0, most.stderrBytes));
    recording.ending = this.transcriber.ending ?? this.endingFrom(this.status ?? 0, recording.stderr);
    const { starts, loading, uses } = this.transcriber;
    return { recording, starts, whileLoading: loading, uses };
  }

  private endingFrom(status: number, stderr: string): Ending {
    const signal = fatalSignals.find((name) => constants.signals[`SIG${name}`] + 128 === status);
    const crash = (error: string, message = ''): Ending => ({ kind: 'crash', error, message, frames: [] });
    if (this.launcherDied)
      return crash(signal ? `SIG${signal}` : `status ${status}`, 'the program ended the process that started it');
    const found = this.setting.executable.findCrash?.(status, stderr);
    return found ?? (signal ? crash(`SIG${signal}`) : this.transcriber.exited(status));
  }

  private hearStderr(item: StreamItem): void {
    if (item instanceof Uint8Array) {
      if (this.stderr.length < most.stderrBytes) this.stderr.pieces.push(item);
      this.stderr.length += item.length;
    } else if (item.t === 'ended') {
      this.stderr.ended = true;
      this.drain();
    }
  }

  private closed(status: number): void {
    this.launcherDied = this.setting.launcher.isParent;
    this.stderr.ended = true;
    this.queue.push({ t: 'ended', status });
    this.drain();
  }

  private drain(): void {
    let taken = 0;
    while (!this.over && !this.answering && taken < this.queue.length) {
      const demand = this.transcriber.take(this.queue[taken++] as StreamItem);
      if (demand) this.meet(demand);
    }
    this.queue.splice(0, taken);
    if (!this.over && !this.answering && this.status !== undefined && this.stderr.ended) this.settle();
  }

  private meet(demand: Demand): void {
    if (demand.t === 'ended') this.status ??= demand.status;
    else if (demand.t === 'read') this.answer(this.read(demand));
    else if (demand.t === 'stand-in') this.answer(this.standIn(demand));
    else this[demand.t]();
  }

  private answer(work: Promise<void>): void {
    this.answering = true;
    this.monitor.pauseFor(work).then(() => {
      this.answering = false;
      this.drain();
    }, this.settle);
  }

  private nextInput(at?: Extract<Frame, { t: 'read' }>['at']): Input | Promise<Input | undefined> {
    return this.transcriber.inputHasEnded ? { end: true } : this.recorder.read(at);
  }

  private async read({ at, served }: Extract<Frame, { t: 'read' }>): Promise<void> {
    const { launcher, request } = this.setting;
    const input = await this.nextInput(at);
    if (served) this.transcriber.ending ??= input ? undefined : { kind: 'waiting' };
    else if (!input) this.dismiss();
    else if (!this.over) launcher.type(answerLine(request.token, input));
  }

  private async readUnhooked(): Promise<void> {
    const { launcher } = this.setting;
    // A part of the line may be left unread, for the next job to find.
    launcher.reusable = false;
    const input = this.transcriber.ending ? undefined : await this.nextInput();
    if (!input) this.abort();
    else if ('line' in input) launcher.type(input.line);
    else if ('end' in input) launcher.endInput();
    else {
      launcher.interrupt();
      this.monitor.noteInterrupt();
    }
  }

  private async standIn(frame: Extract<Frame, { t: 'stand-in' }>): Promise<void> {
    const { job, reference, launcher, executable } = this.setting;
    const { workspace } = launcher.confined;
    if (!reference || !job.standIns.includes(frame.name)) return this.dismiss(refusedStandIn(frame.name));
    const files = this.withWorkspace(() =>
      filesForStandIn(job.files, workspace.changes(this.setting.files), executable.main),
    );
    if (!files) return;
    const answer = await standIn(frame, { job, recorder: this.recorder, reference, files });
    if (answer === 'waiting') return this.dismiss();
    if (answer === 'refused') return this.dismiss(refusedStandIn(frame.name));
    const { reply, written } = answer;
    this.withWorkspace(() => workspace.apply(written));
    if (!this.over) launcher.type(JSON.stringify(reply));
  }

  /** A folder that cannot be read or written was left so by the program. */
  private withWorkspace<T>(use: () => T): T | undefined {
    try {
      return this.over ? undefined : use();
    } catch {
      return void this.abort({ kind: 'limit', limit: 'files' });
    }
  }

  /** Tells a waiting hook to end its process, which keeps the launcher fit for use. */
  private dismiss(ending: Ending = { kind: 'waiting' }): void {
    this.transcriber.ending ??= ending;
    if (this.dismissed) this.abort();
    else if (!this.over) this.setting.launcher.type(answerLine(this.setting.request.token, undefined));
    this.dismissed = true;
  }

  private abort(ending: Ending = { kind: 'waiting' }): void {
    if (this.over) return;
    this.transcriber.ending ??= ending;
    this.setting.launcher.reusable = false;
    this.settle();
  }
}
