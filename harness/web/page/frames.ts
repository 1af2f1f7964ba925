/** Where programs run. Only the page can make a frame, so the grader asks it to. */
import frameScript from '../assets/frame.js?raw';
import { gzippedParts } from './parts.js';

/** How long a frame that is alive may take to say so. */
const replyMs = 1500;

/**
 * Starts a guest's worker, and gives the way to end it: see `Thread`. A worker that runs out of memory takes its
 * process down, and Chromium gives a sandboxed frame a process of its own.
 */
export function startFrame(
  guest: string,
  port: MessagePort,
  onError: (message: string) => void,
): () => Promise<boolean> {
  // The frame unpacks them, so that a third of the bytes are copied to its process.
  const parts = gzippedParts(`${guest}/`);
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, title: 'Runs your program' });
  const { port1: control, port2 } = new MessageChannel();
  control.onmessage = ({ data }) => onError(data);
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = `<script>${frameScript}</script>`;
  frame.onload = () => frame.contentWindow?.postMessage(parts, '*', [port2, port]);
  document.body.append(frame);
  return () =>
    new Promise<boolean>((resolve) => {
      control.onmessage = () => resolve(true);
      control.postMessage('end');
      setTimeout(resolve, replyMs, false);
    }).finally(() => frame.remove());
}
