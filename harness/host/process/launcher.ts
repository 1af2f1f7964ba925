import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { FileEntry } from '../../core/model/file.js';
import type { HookJob } from '../../core/model/protocol.js';
import { shellQuote } from '../../core/support/text.js';
import type { ConfinedProcess, ConfinementSettings, Launch } from '../sandbox/confined-process.js';
import { isStopped, linkOf } from '../sandbox/processes.js';
import type { Spares } from '../sandbox/spares.js';
import { startConfined } from '../sandbox/start.js';
import { withFixedAddresses } from './addresses.js';
import type { Command, Executable } from './executable.js';

/** A job as its hook is told of it. */
export interface Request {
  token: string;
  draws: string;
  job: HookJob;
  cpuMs: number;
  /** Which of the edits in its build the program is to run with. */
  edit?: number | undefined;
  /** The paths at which the job's files differ from the program's own. */
  changed: string[];
  /** Nobody will answer: a read beyond the lines ahead ends the process. */
  unattended?: boolean;
}

/** Hears one run. `closed` means that the launcher's own process is gone. */
export interface Listener {
  stdout(chunk: Buffer): void;
  stderr(chunk: Buffer): void;
  closed(status: number): void;
}

const shell: Command = { argv: ['/bin/sh', '-s'] };

/**
 * A confined process that starts jobs one after another: the language's warm server, or else a shell.
 * Windows has no such shell, so there it is the job's own process, and serves once.
 */
export class Launcher {
  reusable: boolean;
  private listener: Listener | undefined;
  private status: number | undefined;

  private constructor(
    readonly confined: ConfinedProcess,
    private readonly executable: Executable,
    /** Whether the job is a child of this process, and not the process itself. */
    readonly isParent: boolean,
  ) {
    this.reusable = isParent;
    const hear = (name: 'stdout' | 'stderr') => (chunk: Buffer) => {
      if (this.listener) this.listener[name](chunk);
      else this.reusable = false;
    };
    const { child } = confined;
    for (const name of ['stdout', 'stderr'] as const) (child[name] as Readable).on('data', hear(name)).pause();
    void confined.closed.then((status) => {
      this.reusable = false;
      this.status = status;
      this.listener?.closed(this.status);
    });
  }

  static async open(
    settings: ConfinementSettings,
    executable: Executable,
    files: FileEntry[],
    first: Request,
    spares?: Spares,
  ): Promise<Launcher> {
    const { server, command } = executable;
    const isParent = server !== undefined || process.platform !== 'win32';
    const parent: Launch = server ?? shell;
    // A template is known by its own file, which must come first.
    const launch = isParent
      ? { ...parent, argv: [...(parent.template ? [] : withFixedAddresses()), ...parent.argv] }
      : { argv: [...command.argv, ...first.job.args], env: environment(executable, first) };
    const confined = await ((isParent && spares?.start(settings, launch, files)) ||
      startConfined(settings, launch, files));
    // With no sandbox, what a job leaves running cannot be seen, so the shell hangs up on its whole group.
    if (isParent && !server)
      confined.child.stdin?.write(
        settings.isolation === 'none' ? 'trap : HUP; sweep() { kill -HUP 0; }\n' : 'sweep() { :; }\n',
      );
    return new Launcher(confined, executable, isParent);
  }

  /** Throws unless a launcher starts and ends well with no student's code near it. */
  static async assertSound(settings: ConfinementSettings, { server = shell }: Executable): Promise<void> {
    const confined = await startConfined(settings, server, []);
    const { child } = confined;
    child.stdin?.end();
    child.stdout?.resume();
    const said = (child.stderr as Readable).toArray().catch(() => []);
    const status = await confined.closed;
    await confined.close();
    if (status !== 0)
      throw new Error(`The process that starts programs ended with status ${status}. ${(await said).join('')}`);
  }

  /** Only a server takes more than one request. */
  start(requests: Request[], listener: Listener): void {
    const { child, root } = this.confined;
    this.listener = listener;
    child.stdout?.resume();
    child.stderr?.resume();
    if (this.status !== undefined) listener.closed(this.status);
    const folder = join(root, 'work');
    const lineOf = (request: Request): string =>
      this.executable.server
        ? `${request.token} ${JSON.stringify({ ...request, folder })}\n`
        : shellLine(this.executable, request, folder);
    if (this.isParent) child.stdin?.write(requests.map(lineOf).join(''));
  }

  finish(): void {
    this.listener = undefined;
  }

  type(line: string): void {
    if (!this.keyboard.writableEnded) this.keyboard.write(`${line}\n`);
  }

  /** Closes the program's standard input, for good, after these last bytes. */
  endInput(last?: Uint8Array): void {
    this.reusable = false;
    if (!this.keyboard.writableEnded) this.keyboard.end(last);
  }

  /** Signals the program and all that it started, as a terminal does on Ctrl-C. */
  interrupt(): void {
    this.confined.interruptOthers();
  }

  /** What /proc calls the program's standard input. */
  input(): string {
    return linkOf(`${this.confined.leader}/fd/${this.isParent ? 3 : 0}`);
  }

  processes(): string[] {
    return this.isParent ? this.confined.others() : [this.confined.leader, ...this.confined.others()];
  }

  isStopped(): boolean {
    return isStopped(this.confined.leader);
  }

  isOverfull(): boolean {
    return this.confined.isOverfull();
  }

  private get keyboard(): Writable {
    return this.confined.child.stdio[this.isParent ? 3 : 0] as Writable;
  }
}

function environment(
  { command, hooked }: Executable,
  { token, draws, job, cpuMs, edit }: Request,
): Record<string, string> {
  if (!hooked) return { ...command.env };
  return {
    ...command.env,
    STEPGRADE_TOKEN: token,
    STEPGRADE_DRAWS: draws,
    STEPGRADE_JOB: JSON.stringify({ ...job, ahead: undefined, cpuMs }),
    ...(edit && { STEPGRADE_EDIT: String(edit) }),
    ...(job.now !== undefined && { STEPGRADE_NOW: String(job.now) }),
  };
}

function shellLine(executable: Executable, request: Request, folder: string): string {
  const variables = Object.entries(environment(executable, request)).map(
    ([name, value]) => `export ${name}=${shellQuote(value)};`,
  );
  const argv = [...executable.command.argv, ...request.job.args].map(shellQuote).join(' ');
  const ended = `printf '\\000%s{"t":"ended","status":%d}\\n' ${request.token} $status`;
  return `(cd ${shellQuote(folder)}; ${variables.join(' ')} exec ${argv}) <&3 3<&-; status=$?; sweep; ${ended}; ${ended} >&2\n`;
}
