import { textOf } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Ending, Player, Runner } from '../../core/model/recording.js';
import { Recorder } from '../../core/play/recorder.js';
import { standIn } from '../../core/play/stand-in.js';
import { answerLine, pipedLine, refusedStandIn } from '../../core/protocol/answers.js';
import type { Attempt } from '../../core/protocol/attempt.js';
import { FrameReader, type StreamItem } from '../../core/protocol/frame-reader.js';
import { Transcriber } from '../../core/protocol/transcriber.js';
import { filesForStandIn } from '../../host/process/stand-in-files.js';
import type { Launch } from '../../languages/browser-types.js';
import type { GuestWorker, Ran } from './guest-worker.js';
import type { HookReply } from './messages.js';

export interface RunSetting {
  worker: GuestWorker;
  launch: Launch;
  job: Job;
  outputBytes: number;
  player: Player;
  reference: Runner | undefined;
  signal: AbortSignal | undefined;
}

/** The room for frames, beyond that for printed text. */
const frameBytes = 16 * 2 ** 20;
const limits = { flood: 'output', unresponsive: 'cpu', died: 'memory' } as const;

/** One job in a worker. It is run again for each answer that could not be foreseen, as messages.ts says. */
export class RepeatedRun {
  private readonly recorder: Recorder;
  private readonly transcriber: Transcriber;
  private readonly answers: HookReply[] = [];
  private foreseen: HookReply[];

  constructor(private readonly setting: RunSetting) {
    const { job, launch, player, outputBytes } = setting;
    this.recorder = new Recorder(player, job.piped);
    this.transcriber = new Transcriber(job, this.recorder, outputBytes);
    // The answers to stand-ins come between the lines, at places that are not known.
    const lines = job.piped ? [pipedLine(launch.token, job.piped)] : job.ahead;
    this.foreseen = ((job.standIns.length === 0 && lines) || []).map((line) => ({ line }));
  }

  async run(): Promise<Attempt> {
    const { worker, launch, job, outputBytes, signal } = this.setting;
    const { transcriber, answers } = this;
    const { recording } = this.recorder;
    for (;;) {
      const ran = await worker.run(
        {
          launch,
          answers: [...answers, ...this.foreseen.slice(answers.length)],
          seen: answers.length,
          mostBytes: outputBytes + frameBytes,
          collectFiles: job.collectFiles || job.standIns.length > 0,
        },
        signal,
      );
      if (await this.needsRepeat(ran)) continue;
      recording.stderr = textOf(ran.stderr);
      recording.ending = transcriber.ending ?? this.endingOf(ran);
      if (job.collectFiles) recording.files = ran.files;
      return { recording, starts: transcriber.starts, whileLoading: transcriber.loading };
    }
  }

  private endingOf({ end }: Ran): Ending {
    if (typeof end === 'number') return this.transcriber.exited(end);
    return end === 'unanswered' ? { kind: 'waiting' } : { kind: 'limit', limit: limits[end] };
  }

  private async needsRepeat(ran: Ran): Promise<boolean> {
    for (const [index, printed] of ran.printed.entries()) {
      const isLast = index === ran.printed.length - 1 && ran.end !== 'unresponsive' && ran.end !== 'died';
      const answer = await this.hear(printed, ran, !isLast || ran.end === 'unanswered');
      if (!answer) return false;
      const wasForeseen = this.foreseen[this.answers.length]?.line === answer.line;
      this.answers.push(answer);
      if (!wasForeseen) this.foreseen = [];
      if (!wasForeseen || isLast) return true;
    }
    return false;
  }

  /** Takes what was printed up to a read, and gives the answer to it. With none, the run is over. */
  private async hear(printed: Uint8Array, { files }: Ran, isReading: boolean): Promise<HookReply | undefined> {
    const { job, launch, reference } = this.setting;
    const { transcriber, recorder } = this;
    const items: StreamItem[] = [];
    new FrameReader(launch.token, (item) => items.push(item)).feed(printed);
    const demand = items.map((item) => transcriber.take(item)).findLast(Boolean);
    if (transcriber.ending || !isReading) return undefined;
    if (demand?.t !== 'stand-in') {
      // With no demand, the program reads its descriptor behind the hook's back.
      const piped = recorder.takePiped();
      if (piped) return demand ? { line: pipedLine(launch.token, piped) } : { line: '', last: piped };
      const read = demand?.t === 'read' ? demand : undefined;
      const input = transcriber.inputHasEnded ? ({ end: true } as const) : await recorder.read(read);
      if (!input) transcriber.ending = { kind: 'waiting' };
      return input && { line: answerLine(launch.token, input) };
    }
    const answer =
      reference && job.standIns.includes(demand.name)
        ? await standIn(demand, { job, recorder, reference, files: filesForStandIn(job.files, files, launch.job.main) })
        : 'refused';
    if (typeof answer === 'object') return { line: JSON.stringify(answer.reply), written: answer.written };
    transcriber.ending = answer === 'waiting' ? { kind: 'waiting' } : refusedStandIn(demand.name);
    return undefined;
  }
}
