/** The grader's platform in a page, from the parts that are packed into it. */
import { fromBase64 } from '@exodus/bytes/base64.js';
import { buildOrder } from '../../core/grade/abilities.js';
import type { OpenReference, Platform } from '../../core/model/platform.js';
import type { Submission } from '../../core/model/submission.js';
import { lazily } from '../../core/play/lazy-runner.js';
import { moduleRunner } from '../../core/play/module-runner.js';
import type { Parser } from '../../core/rules/syntax.js';
import { startEngine } from '../../host/syntax/engine.js';
import type { Parts } from '../../languages/browser-types.js';
import frameScript from '../assets/frame.js?raw';
import type { Course } from '../course.js';
import type { StartThread } from '../runner/guest-worker.js';
import { Workers } from '../runner/workers.js';

const packed = new Map(
  [...document.querySelectorAll<HTMLElement>('script[data-part]')].map((part) => [part.dataset.part as string, part]),
);

export async function readPart(name: string): Promise<Uint8Array> {
  const gzipped = new Blob([fromBase64(packed.get(name)?.textContent ?? '') as BlobPart]);
  return new Uint8Array(
    await new Response(gzipped.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer(),
  );
}

async function partsOf(guest: string): Promise<Parts> {
  const names = [...packed.keys()].filter((name) => name.startsWith(`${guest}/`));
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name.slice(guest.length + 1), await readPart(name)])),
  );
}

/** How long a frame that is alive may take to say so. */
const replyMs = 1500;

/** A worker that runs out of memory takes its process down. Chromium gives a sandboxed frame a process of its own. */
const startThread: StartThread = (script, greeting, onError) => {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, title: 'Runs your program' });
  const { port1: control, port2 } = new MessageChannel();
  control.onmessage = ({ data }) => onError(data);
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = `<script>${frameScript}</script>`;
  frame.onload = () =>
    frame.contentWindow?.postMessage({ script, greeting }, '*', [port2, greeting.port as MessagePort]);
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

export const workers = new Workers(partsOf, startThread);

let engine: ReturnType<typeof startEngine> | undefined;
const parsers = new Map<string, Promise<Parser>>();

function parserFor(grammar: string): Promise<Parser> {
  engine ??= startEngine((file) => readPart(`wasm/${file}`));
  const parser = parsers.get(grammar) ?? engine.then((load) => load(grammar));
  parsers.set(grammar, parser);
  return parser;
}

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
