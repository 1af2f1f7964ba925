import pLimit from 'p-limit';
import { onTestFinished } from 'vitest';
import type { Limits } from '../core/model/assignment.js';
import { type FileEntry, textFile } from '../core/model/file.js';
import type { Input, Player } from '../core/model/recording.js';
import type { Executable, Runtime } from '../host/process/executable.js';
import { ProcessRunner } from '../host/process/process-runner.js';
import type { Isolation } from '../host/sandbox/confined-process.js';

const hook = `token=$STEPGRADE_TOKEN
send() { printf '\\000%s%s\\n' "$token" "$1"; }
ask() { send "$1"; IFS= read -r answer; [ "$answer" != "$token" ] || exit 0; answer=\${answer#"$token"}; }
`;

export interface ShellSetting {
  isolation?: Isolation;
  files?: FileEntry[];
  executable?: Partial<Executable>;
  runtime?: Partial<Runtime>;
  limits?: Partial<Limits>;
  secrets?: string[];
}

/** Runs a shell script that is its own hook: `send FRAME` sends one, and `ask FRAME` also sets `answer`. */
export function shellProgram(script: string, setting: ShellSetting = {}): ProcessRunner {
  const { isolation = 'bubblewrap', files = [], executable, runtime, limits, secrets = [] } = setting;
  const runner = new ProcessRunner(
    {
      files: [textFile('main.sh', hook + script), ...files],
      main: 'main.sh',
      command: { argv: ['/bin/sh', 'main.sh'] },
      hooked: true,
      ...executable,
    },
    { mounts: [], startupMs: 100, ownMiB: 16, reservedMiB: 64, ...runtime },
    { cpuSeconds: 5, memoryMiB: 256, outputKiB: 64, ...limits },
    { isolation, secrets, inTurn: pLimit(1) },
  );
  onTestFinished(() => runner.close());
  return runner;
}

/** A player that gives these inputs in order. */
export function typing(...inputs: Input[]): Player {
  return () => inputs.shift();
}
