import type { Job } from '../../core/model/job.js';
import type { Player, Recording } from '../../core/model/recording.js';
import { Recorder } from '../../core/play/recorder.js';
import { FrameReader, type StreamItem } from '../../core/protocol/frame-reader.js';
import { Transcriber } from '../../core/protocol/transcriber.js';
import { finished, Stderr } from './ending.js';
import type { Executable } from './executable.js';
import type { Launcher, Request } from './launcher.js';
import { Monitor } from './monitor.js';

/** All that one job sent. */
export interface Output {
  items: StreamItem[];
  stderr: Stderr;
  status: number;
}

/** A job that takes more of its time limit, or a batch that says more, gains nothing from being in one. */
const most = { shareOfLimit: 1 / 20, bytes: 2 ** 20 };

/**
 * Has a server run jobs one after another, with no word from us in between. They share a token.
 * Gives nothing if one of them needs watching, or started a process that the next might have met.
 */
export function runBatch(launcher: Launcher, requests: Request[], memoryMiB: number): Promise<Output[] | undefined> {
  const [{ token, cpuMs }] = requests as [Request];
  const patience = cpuMs * most.shareOfLimit;
  const stderrs = [new Stderr()];
  const chunks: Buffer[] = [];
  const outputs: Output[] = [];
  let items: StreamItem[] = [];
  let [bytes, firstPid, isOver] = [0, 0, false];

  return new Promise((resolve) => {
    const end = (result?: Output[]): void => {
      isOver = true;
      monitor.stop();
      launcher.finish();
      launcher.reusable &&= result !== undefined;
      resolve(result);
    };
    const giveUp = (): void => end();
    const watch = (): Monitor =>
      new Monitor(launcher, { cpuMs: patience, idleMs: patience, memoryMiB, onLimit: giveUp, onRead: giveUp });
    let monitor = watch();

    const stdout = new FrameReader(token, (item) => {
      if (item instanceof Uint8Array || item.t !== 'ended') return void items.push(item);
      // The sandbox numbers its processes and threads in order.
      firstPid ||= item.pid ?? 0;
      if (item.pid !== firstPid + outputs.length) return giveUp();
      outputs.push({ items, stderr: stderrs[outputs.length] as Stderr, status: item.status });
      items = [];
    });
    const stderr = new FrameReader(token, (item) => {
      if (item instanceof Uint8Array) stderrs.at(-1)?.add(item);
      else if (item.t === 'ended' && !isOver) {
        stderrs.push(new Stderr());
        monitor.stop();
        monitor = watch();
      }
    });
    // Code that has just run is quicker to run again, so the output is read all at once, when the last job is over.
    const heard = (chunk: Buffer): void => {
      monitor.noteEvent();
      bytes += chunk.length;
      if (bytes > most.bytes) giveUp();
      if (stderrs.length > requests.length) for (const each of chunks.splice(0)) stdout.feed(each);
      if (outputs.length >= requests.length && !isOver) end(outputs);
    };
    launcher.start(requests, {
      stdout: (chunk) => {
        chunks.push(chunk);
        heard(chunk);
      },
      stderr: (chunk) => {
        stderr.feed(chunk);
        heard(chunk);
      },
      closed: giveUp,
    });
  });
}

/** False if the job wanted an answer, must begin again or met a limit. It is then run alone. */
export const isComplete = ({ items }: Output): boolean =>
  items.every(
    (item) =>
      item instanceof Uint8Array ||
      (item.t === 'fault' ? item.fault.kind !== 'limit' : item.t !== 'starts' && item.t !== 'stand-in'),
  );

/** The recording that the job would have had if it had been run alone. */
export async function transcribe(
  { items, stderr, status }: Output,
  { job, player, executable, room }: { job: Job; player: Player; executable: Executable; room: number },
): Promise<Recording> {
  const recorder = new Recorder(player);
  const transcriber = new Transcriber(job, recorder, room);
  for (const item of items) {
    const demand = transcriber.take(item);
    if (demand?.t === 'read' && !((await recorder.read(demand)) && demand.served))
      transcriber.ending ??= { kind: 'waiting' };
  }
  return finished(recorder.recording, transcriber, { executable, stderr, status });
}
