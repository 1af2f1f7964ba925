import type { FileChanges, FileEntry } from '../../core/model/file.js';
import type { Job } from '../../core/model/job.js';
import type { Fault, Note, Recording } from '../../core/model/recording.js';

/** A command, run in the folder that holds the program's files. */
export interface Command {
  argv: string[];
  env?: Record<string, string>;
  /** For a server that is slow to start: see `Launch`. */
  template?: Record<string, string> | undefined;
}

/** A program that is ready to run, as its language describes it. */
export interface Executable {
  /** The sources, and whatever the build made. Each run begins with exactly these. */
  files: FileEntry[];
  main: string;
  /** Runs one job (see protocol.ts). The job's `args` are appended. */
  command: Command;
  /**
   * A warm process that forks for each job. Each line of its standard input is the token, a space, and a JSON
   * object with the keys of a `Request`, and `folder`. It gives the child descriptor 3 as its standard input. When the
   * child is gone it sends `ended`, with the child's `pid`, and reads the next line.
   */
  server?: Command;
  /** Makes ready the `code` of a job's statements, or gives the reason why it cannot be run. */
  forJob?(job: Job): Promise<Job | Fault>;
  /** The files that are different for a job with `trace`. They are made only if there is such a job. */
  traced?(): Promise<FileChanges>;
  /** Where it needs more than its language's runtime does. */
  needs?: Partial<Runtime> | undefined;
  /** Remarks from the build, which every recording gets. */
  notes?: Note[];
  /** False when no hook tells of reads, so that they can only be seen from outside. */
  hooked: boolean;
  /** What else the hook must know of a job. It is added to the `HookJob`. */
  forHook?: ((job: Job) => object) | undefined;
  /** Finds a crash that the hook did not report, from how the process ended. */
  findCrash?(status: number, stderr: string): Fault | undefined;
  /** Adds what only the toolchain knows to a finished recording, such as the line of a crash. */
  refine?(recording: Recording): Promise<Recording>;
}

/** What a language's runtime needs beyond the program's own share. */
export interface Runtime {
  /** Host files and folders that must be readable in the sandbox, at the same paths. /usr always is. */
  mounts: string[];
  /** Variables for every build and run, such as where the toolchain keeps its own files. */
  env?: Record<string, string>;
  /** CPU time that starting an empty program may take, generously. */
  startupMs: number;
  /** Memory that it uses for itself. */
  ownMiB: number;
  /** Address space that the runtime reserves without using it. */
  reservedMiB: number;
}
