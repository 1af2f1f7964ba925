/**
 * What a worker and its owner say to each other. A page on file:// cannot make a worker wait for an answer. So a run
 * is given its answers in advance, stops when it needs one more, and is run again from the start with that one too.
 */
import type { FileChanges } from '../../core/model/file.js';
import type { Launch, Parts } from '../../languages/browser-types.js';

/** A line for the hook, and the files that a stand-in wrote before it. */
export interface HookReply {
  line: string;
  written?: FileChanges;
  /** In place of the line, for a read that goes round the hook: these bytes, and then the end of input. */
  last?: Uint8Array;
}

export interface Order {
  launch: Launch;
  answers: HookReply[];
  /** What is printed before this many answers are taken has been seen, and is not sent again. */
  seen: number;
  mostBytes: number;
  collectFiles: boolean;
}

export interface Outcome {
  /** An exit status, or why the run was stopped. */
  end: number | 'unanswered' | 'flood' | 'unresponsive' | 'died';
  stderr: Uint8Array;
  files: FileChanges;
}

export type Report =
  | { t: 'ready' }
  /** Standard output up to a read, or up to the end. */
  | { t: 'printed'; data: Uint8Array }
  | { t: 'over'; outcome: Outcome }
  | { t: 'broken'; message: string };

/** One end of a MessageChannel, in a browser or in Node. */
export interface Port<In, Out> {
  onmessage: ((event: { data: In }) => void) | null;
  postMessage(message: Out): void;
  close(): void;
}

/** The first message to a worker. */
export interface Greeting {
  port: Port<Order, Report>;
  parts: Parts;
}
