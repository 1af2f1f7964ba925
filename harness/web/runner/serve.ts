/** The inside of a worker. The build joins it to each language's guest. */
import { bytesOf, type FileChanges, type FileEntry, sameBytes } from '../../core/model/file.js';
import { joined } from '../../core/protocol/frame-reader.js';
import { messageOf } from '../../core/support/errors.js';
import { type Guest, type Pipes, type StartGuest, stop } from '../../languages/browser-types.js';
import type { Greeting, Order, Outcome, Report } from './messages.js';

const mostStderrBytes = 16_384;
const inRed = (data: Uint8Array): Uint8Array => joined([bytesOf('\x1b[31m'), data, bytesOf('\x1b[39m')]);

export function serve(startGuest: StartGuest): void {
  const greet = async ({ data: { port, parts } }: { data: Greeting }): Promise<void> => {
    const send = port.postMessage.bind(port);
    const fail = (error: unknown): void => send({ t: 'broken', message: messageOf(error) });
    try {
      const guest = await startGuest(parts);
      port.onmessage = ({ data }) => carryOut(data, guest, send).then((outcome) => send({ t: 'over', outcome }), fail);
      send({ t: 'ready' });
    } catch (error) {
      fail(error);
    }
  };
  Object.assign(globalThis, { onmessage: greet });
}

async function carryOut(order: Order, guest: Guest, send: (report: Report) => void): Promise<Outcome> {
  const { launch, answers, seen, mostBytes } = order;
  const [stdout, stderr]: [Uint8Array[], Uint8Array[]] = [[], []];
  const bytes = { stdout: 0, stderr: 0 };
  let taken = 0;
  let unread: Uint8Array = new Uint8Array();
  let stopped: 'unanswered' | 'flood' | undefined;
  const flush = (): void => {
    const data = joined(stdout.splice(0));
    if (taken >= seen) send({ t: 'printed', data });
  };
  const pipes: Pipes = {
    write(descriptor, data) {
      if (stopped) throw stop;
      if (descriptor === 2 && launch.oneScreen) return pipes.write(1, inRed(data));
      if (descriptor === 2) {
        if (bytes.stderr < mostStderrBytes) stderr.push(data.slice(0, mostStderrBytes - bytes.stderr));
        bytes.stderr += data.length;
        return;
      }
      stdout.push(data.slice(0, mostBytes));
      bytes.stdout += data.length;
      if (bytes.stdout <= mostBytes) return;
      stopped = 'flood';
      throw stop;
    },
    read(buffer) {
      if (unread.length === 0 && !answers[taken - 1]?.last) {
        const answer = answers[taken];
        if (!answer) stopped ??= 'unanswered';
        if (!answer || stopped) throw stop;
        flush();
        taken++;
        for (const [path, data] of Object.entries(answer.written ?? {})) guest.put(path, data);
        unread = answer.last ?? bytesOf(`${answer.line}\n`);
      }
      const piece = unread.subarray(0, buffer.length);
      buffer.set(piece);
      unread = unread.subarray(piece.length);
      return piece.length;
    },
  };
  const status = await guest.run(launch, pipes);
  flush();
  const files = order.collectFiles ? changesOf(launch.files, guest.files()) : {};
  return { end: stopped ?? status, stderr: joined(stderr), files };
}

function changesOf(before: FileEntry[], after: FileEntry[]): FileChanges {
  const changes = new Map<string, Uint8Array | null>(before.map(({ path }) => [path, null]));
  const old = new Map(before.map(({ path, data }) => [path, data]));
  for (const { path, data } of after) {
    const was = old.get(path);
    if (was && sameBytes(was, data)) changes.delete(path);
    else changes.set(path, data);
  }
  return Object.fromEntries(changes);
}
