import { join } from 'node:path';
import type { Peer } from './peers.js';

/** What every part of the benchmark is given. */
export interface Bench {
  scratch: string;
  python: string;
  /** The file that `writeCases` made. */
  cases: string;
  peers: Peer[];
  /** The folders of built packages: this one, and then the one to compare it with, if any. */
  builds: [string] | [string, string];
  /** The sizes of the classes. */
  sizes: number[];
  /** Each part has its own default. */
  rounds?: number | undefined;
}

export const commandOf = (build: string): string[] => [process.execPath, join(build, 'bin', 'stepgrade.js')];
