import type { FileEntry } from '../support/files.js';
import type { Fault } from './recording.js';

/** A command, run in the folder that holds the program's files. */
export interface Command {
  argv: string[];
  env?: Record<string, string>;
}

/** A program that is ready to run, as its language describes it. */
export interface Executable {
  /** The sources, and whatever the build made. Each run begins with exactly these. */
  files: FileEntry[];
  main: string;
  /** Runs one job (see protocol.ts). The job's `args` are appended. */
  command: Command;
  /**
   * A warm process that forks for each job. It reads one JSON object a line from standard input,
   * with the keys `token`, `draws`, `job`, `cpuMs` and `folder`, gives the child descriptor 3 as its standard
   * input, and sends `ended` when the child is gone.
   */
  server?: Command;
  /** False when no hook tells of reads, so that they can only be seen from outside. */
  hooked: boolean;
  /** Finds a crash that the hook did not report, from how the process ended. */
  findCrash?(status: number, stderr: string): Fault | undefined;
}

/** What a language's runtime needs beyond the program's own share. */
export interface Runtime {
  /** Host files and folders that must be readable in the sandbox, at the same paths. /usr always is. */
  mounts: string[];
  /** CPU time that starting an empty program may take, generously. */
  startupMs: number;
  /** Memory that it uses for itself. */
  ownMiB: number;
  /** Address space that the runtime reserves without using it. */
  reservedMiB: number;
}
