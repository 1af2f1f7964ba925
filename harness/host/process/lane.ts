import { constants } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { FileEntry } from '../../core/model/file.js';
import type { HookJob } from '../../core/model/protocol.js';
import { shellQuote } from '../../core/support/text.js';
import { type Box, type BoxSettings, openBox } from '../sandbox/box.js';
import { linkOf } from '../sandbox/processes.js';
import type { Executable } from './executable.js';

export interface Request {
  token: string;
  draws: string;
  job: HookJob;
  cpuMs: number;
}

/** Hears one run. `closed` means that the lane's own process is gone. */
export interface Listener {
  stdout(chunk: Buffer): void;
  stderr(chunk: Buffer): void;
  closed(status: number): void;
}

/**
 * A box in which jobs run one after another, each started by a warm server or by a shell.
 * With no sandbox to save and no server, the box is the job's own process, and serves once.
 */
export class Lane {
  reusable: boolean;
  private listener: Listener | undefined;
  private status: number | undefined;

  private constructor(
    readonly box: Box,
    private readonly executable: Executable,
    readonly supervised: boolean,
  ) {
    this.reusable = supervised;
    const hear = (name: 'stdout' | 'stderr') => (chunk: Buffer) => {
      if (this.listener) this.listener[name](chunk);
      else this.reusable = false;
    };
    for (const name of ['stdout', 'stderr'] as const) (box.child[name] as Readable).on('data', hear(name)).pause();
    void box.child.then(({ exitCode, signal }) => {
      this.reusable = false;
      this.status = signal ? 128 + constants.signals[signal] : (exitCode ?? 1);
      this.listener?.closed(this.status);
    });
  }

  static async open(settings: BoxSettings, executable: Executable, files: FileEntry[], first: Request): Promise<Lane> {
    const { server, command } = executable;
    const supervised = server !== undefined || settings.isolation !== 'none';
    const launch = supervised
      ? (server ?? { argv: ['/bin/sh', '-s'] })
      : { argv: [...command.argv, ...first.job.args], env: environment(executable, first) };
    return new Lane(await openBox(settings, launch, files), executable, supervised);
  }

  start(request: Request, listener: Listener): void {
    const { child, root, inside } = this.box;
    this.listener = listener;
    child.stdout?.resume();
    child.stderr?.resume();
    if (this.status !== undefined) listener.closed(this.status);
    const folder = join(root, 'work');
    if (this.executable.server) child.stdin?.write(`${JSON.stringify({ ...request, folder })}\n`);
    else if (this.supervised) child.stdin?.write(shellLine(this.executable, request, folder, inside));
  }

  finish(): void {
    this.listener = undefined;
  }

  type(line: string): void {
    (this.box.child.stdio[this.supervised ? 3 : 0] as Writable).write(`${line}\n`);
  }

  /** What /proc calls the program's standard input. */
  input(): string {
    return linkOf(`${this.box.leader}/fd/${this.supervised ? 3 : 0}`);
  }

  processes(): string[] {
    return this.supervised ? this.box.others() : [this.box.leader, ...this.box.others()];
  }
}

function environment({ command, hooked }: Executable, { token, draws, job, cpuMs }: Request): Record<string, string> {
  const json = JSON.stringify({ ...job, ahead: undefined, cpuMs });
  return { ...command.env, ...(hooked && { STEPGRADE_TOKEN: token, STEPGRADE_DRAWS: draws, STEPGRADE_JOB: json }) };
}

function shellLine(executable: Executable, request: Request, folder: string, inside: Box['inside']): string {
  const variables = Object.entries(environment(executable, request)).map(
    ([name, value]) => `export ${name}=${shellQuote(value)};`,
  );
  const argv = [...executable.command.argv.map(inside), ...request.job.args].map(shellQuote).join(' ');
  const ended = `printf '\\000%s{"t":"ended","status":%d}\\n' ${request.token} $status`;
  return `(cd ${shellQuote(folder)}; ${variables.join(' ')} exec ${argv}) <&3 3<&-; status=$?; ${ended}; ${ended} >&2\n`;
}
