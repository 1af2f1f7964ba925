/** How a language runs with no process: in a worker, whether of a page or of Node. */
import type { FileChanges, FileEntry } from '../core/model/file.js';
import type { Job } from '../core/model/job.js';
import type { BuildOrder } from '../core/model/platform.js';
import type { HookJob } from '../core/model/protocol.js';
import type { Fault, Note } from '../core/model/recording.js';

/** The side that stays outside the worker. */
export interface BrowserLanguage {
  /** The folder of languages/ whose browser-guest.ts and hook run its programs. */
  guest: string;
  /** How many times longer a program takes there. Its time limit grows by as much. */
  slowness: number;
  /** What to tell someone whose program runs there for want of the language's own tools. */
  inPlaceOfTools?: string;
  /** A part that is run as a program before an export. The files that it writes are parts which start faster. */
  precompiler?: string;
  /** Makes ready the `code` of a job's statements. */
  forJob?(job: Job): Promise<Job>;
  prepare(order: BuildOrder): Promise<Prepared | Fault>;
}

export interface Prepared {
  files: FileEntry[];
  /** What the guest must know of this program. It is plain data. */
  settings: unknown;
  notes?: Note[];
  /** The files that are different for a job with `trace`. They are made only if there is such a job. */
  traced?(): Promise<FileChanges>;
}

/** The guest's own files by path: its hook under hook/, and its runtime. */
export type Parts = Record<string, Uint8Array>;

/** Each browser-guest.ts exports one, as `startGuest`. */
export type StartGuest = (parts: Parts) => Promise<Guest>;

/** The side inside the worker. Each run begins from a fresh state. */
export interface Guest {
  /** Gives the exit status. It rejects if the guest is unfit for another run. */
  run(launch: Launch, pipes: Pipes): Promise<number>;
  /** The files of the program's folder, as they are at this moment. */
  files(): FileEntry[];
  /** Writes a file into that folder, or with null removes it. */
  put(path: string, data: Uint8Array | null): void;
}

export interface Launch {
  /** The same for all runs of one program. */
  program: string;
  settings: unknown;
  files: FileEntry[];
  token: string;
  draws: string;
  job: HookJob;
  cpuMs: number;
  memoryMiB: number;
  /** The two streams are shown as one, so neither may be held back. */
  oneScreen?: boolean | undefined;
}

/** The hook's descriptors. Either call may throw `stop`, which the guest must let end the run. */
export interface Pipes {
  write(descriptor: number, data: Uint8Array): void;
  /** Fills the start of `buffer`, and gives the number of bytes. */
  read(buffer: Uint8Array): number;
}

/** It is no Error, so that no runtime takes it for one of its own. */
export const stop = Symbol('stop');
