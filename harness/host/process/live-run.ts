import type { Limits } from '../../core/model/assignment.js';
import type { FileEntry } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Frame } from '../../core/model/protocol.js';
import type { Ending, Input, Player, Runner } from '../../core/model/recording.js';
import { type Read, Recorder } from '../../core/play/recorder.js';
import { standIn } from '../../core/play/stand-in.js';
import { answerLine, pipedLine, refusedStandIn } from '../../core/protocol/answers.js';
import type { Attempt } from '../../core/protocol/attempt.js';
import { FrameReader, type StreamItem } from '../../core/protocol/frame-reader.js';
import { type Demand, Transcriber } from '../../core/protocol/transcriber.js';
import { finished, Stderr } from './ending.js';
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

const mostFrameBytes = 32 * 2 ** 20;

/** One job while its process runs: it hands what the process sends to a transcriber, and answers what it asks. */
export class LiveRun {
  /** Whether the process that started the program ended before it could say how the program did. */
  launcherDied = false;
  private readonly monitor: Monitor;
  private readonly recorder: Recorder;
  private readonly transcriber: Transcriber;
  private readonly queue: StreamItem[] = [];
  private readonly stderr = new Stderr();
  private stderrEnded = false;
  private status: number | undefined;
  private answering = false;
  private dismissed = false;
  private over = false;
  private settle: (error?: unknown) => void = () => {};

  constructor(private readonly setting: RunSetting) {
    const { launcher, request, job, runtime, limits, executable, player } = setting;
    this.recorder = new Recorder(player, job.piped);
    this.transcriber = new Transcriber(job, this.recorder, limits.outputKiB * 1024);
    this.monitor = new Monitor(launcher, {
      cpuMs: request.cpuMs + runtime.startupMs,
      idleMs: request.cpuMs,
      memoryMiB: limits.memoryMiB + runtime.ownMiB,
      unhooked: !executable.hooked,
      isDecided: () => this.transcriber.ending !== undefined,
      onLimit: (limit) => this.abort({ kind: 'limit', limit }),
      onRead: () => this.answer(this.readUnhooked()),
    });
  }

  async run(): Promise<Attempt> {
    const { launcher, request, limits, executable } = this.setting;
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
    launcher.start([request], {
      stdout: (chunk) => {
        this.monitor.noteEvent();
        stdout.feed(chunk);
        this.drain();
        if (stdout.bytesTaken > mostFrameBytes + limits.outputKiB * 1024)
          this.abort({ kind: 'limit', limit: 'output' });
      },
      stderr: (chunk) => stderr.feed(chunk),
      closed: (status) => this.closed(status),
    });
    await done;
    const exit = { executable, stderr: this.stderr, status: this.status ?? 0, launcherDied: this.launcherDied };
    const recording = finished(this.recorder.recording, this.transcriber, exit);
    const { starts, loading } = this.transcriber;
    return { recording, starts, whileLoading: loading };
  }

  private hearStderr(item: StreamItem): void {
    if (item instanceof Uint8Array) this.stderr.add(item);
    else if (item.t === 'ended') {
      this.stderrEnded = true;
      this.drain();
    }
  }

  private closed(status: number): void {
    this.launcherDied = this.setting.launcher.isParent;
    this.stderrEnded = true;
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
    if (!this.over && !this.answering && this.status !== undefined && this.stderrEnded) this.settle();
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

  private nextInput(read?: Read): Input | Promise<Input | undefined> {
    return this.transcriber.inputHasEnded ? { end: true } : this.recorder.read(read);
  }

  private async read({ served, ...read }: Extract<Frame, { t: 'read' }>): Promise<void> {
    const { launcher, request } = this.setting;
    const piped = this.recorder.takePiped();
    if (piped) return launcher.type(pipedLine(request.token, piped));
    const input = await this.nextInput(read);
    if (served) this.transcriber.ending ??= input ? undefined : { kind: 'waiting' };
    else if (!input) this.dismiss();
    else if (!this.over) launcher.type(answerLine(request.token, input));
  }

  private async readUnhooked(): Promise<void> {
    const { launcher } = this.setting;
    // A part of the line may be left unread, for the next job to find.
    launcher.reusable = false;
    const piped = this.recorder.takePiped();
    if (piped && !this.transcriber.ending) return launcher.endInput(piped);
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
