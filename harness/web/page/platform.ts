/** The grader's platform in a page, from the parts that are packed into it. */

import { fromBase64 } from '@exodus/bytes/base64.js';
import { buildOrder } from '../../core/grade/abilities.js';
import type { OpenReference, Platform } from '../../core/model/platform.js';
import type { Submission } from '../../core/model/submission.js';
import { lazily } from '../../core/play/lazy-runner.js';
import { moduleRunner } from '../../core/play/module-runner.js';
import type { Parser } from '../../core/rules/syntax.js';
import { remembered } from '../../core/support/remembered.js';
import { startEngine } from '../../host/syntax/engine.js';
import frameScript from '../assets/frame.js?raw';
import type { Course } from '../course.js';
import type { StartThread } from '../runner/guest-worker.js';
import { Workers } from '../runner/workers.js';

const packed = new Map(
  [...document.querySelectorAll<HTMLElement>('script[data-part]')].map((part) => [part.dataset.part as string, part]),
);

const gzipped = (name: string): Uint8Array => fromBase64(packed.get(name)?.textContent ?? '');

export async function readPart(name: string): Promise<Uint8Array> {
  const stream = new Blob([gzipped(name) as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The frame unpacks them, so that a third of the bytes are copied to its process. */
function gzippedPartsOf(guest: string): [string, Uint8Array][] {
  const names = [...packed.keys()].filter((name) => name.startsWith(`${guest}/`));
  return names.map((name) => [name.slice(guest.length + 1), gzipped(name)]);
}

/** How long a frame that is alive may take to say so. */
const replyMs = 1500;

/** A worker that runs out of memory takes its process down. Chromium gives a sandboxed frame a process of its own. */
const startThread: StartThread = (guest, port, onError) => {
  const parts = gzippedPartsOf(guest);
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, title: 'Runs your program' });
  const { port1: control, port2 } = new MessageChannel();
  control.onmessage = ({ data }) => onError(data);
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = `<script>${frameScript}</script>`;
  frame.onload = () => frame.contentWindow?.postMessage(parts, '*', [port2, port as MessagePort]);
  document.body.append(frame);
  return {
    end: () =>
      new Promise<boolean>((resolve) => {
        control.onmessage = () => resolve(true);
        control.postMessage('end');
        setTimeout(resolve, replyMs, false);
      }).finally(() => frame.remove()),
  };
};

export const workers = new Workers(startThread);

let engine: ReturnType<typeof startEngine> | undefined;

export const parserFor = remembered(async (grammar: string): Promise<Parser> => {
  engine ??= startEngine((file) => readPart(`wasm/${file}`));
  return (await engine)(grammar);
});

export function platformOf({ assignment, reference }: Course): Platform {
  async function openReference(name = assignment.programs[0]?.name): Promise<OpenReference> {
    if (!reference) throw new Error('This page holds no reference.');
    if ('module' in reference) {
      const address = URL.createObjectURL(new Blob([reference.module], { type: 'text/javascript' }));
      return { runner: moduleRunner((await import(address)).default) };
    }
    const solution = reference.solutions.find(({ program }) => program.name === name) as Submission;
    return { runner: lazily(() => workers.open(buildOrder(assignment, solution))), solution };
  }
  return { sandbox: 'none', open: (order) => workers.open(order), openReference, parserFor };
}
