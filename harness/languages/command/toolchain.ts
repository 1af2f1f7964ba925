import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Fault } from '../../core/model/recording.js';
import { built, commandLine, shell, unbuilt } from '../../host/process/build.js';
import type { Runtime } from '../../host/process/executable.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { installation, needTool, stampOf } from '../../host/process/tools.js';
import { which } from '../../host/system/which.js';

/** The program that a command line starts, unless it is the student's own or the shell's. */
const toolOf = (line = ''): string[] =>
  /^\s*(?!(?:cd|exec|export|for|if|set)\b)([\w/][\w./+-]*)(?:\s|$)/.exec(line)?.slice(1) ?? [];

/** The machine's programs that any part of a command line starts. */
const laterTools = (line = ''): string[] =>
  line
    .split(/[;&|\n]+/)
    .flatMap(toolOf)
    .flatMap((name) => which(name) ?? []);

/** rustup's programs look for their toolchains under the home folder, and a program's home is a scratch folder. */
function rustupFor(tools: string[]): Pick<Runtime, 'mounts' | 'env'> {
  const home = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
  const isUsed = existsSync(home) && tools.some((tool) => existsSync(join(dirname(tool), 'rustup')));
  return isUsed ? { mounts: [home], env: { RUSTUP_HOME: home } } : { mounts: [] };
}

function findCrash(status: number, stderr: string): Fault | undefined {
  const cannotRun = (status === 126 || status === 127) && /not found|No such file|Permission denied/.test(stderr);
  return cannotRun
    ? {
        kind: 'crash',
        error: 'a command that cannot be run',
        message: stderr.trim().split('\n').at(-1) ?? '',
        frames: [],
      }
    : undefined;
}

export const findCommand: FindToolchain = async (_, { build: buildLine, run = '' }) => {
  const tools = [...toolOf(buildLine), ...toolOf(run)].map((name) =>
    needTool([name], 'Install it: this assignment is built or run with it.'),
  );
  const unbuffer = which('stdbuf');
  // Many compilers link through cc.
  const used = [...tools, ...laterTools(buildLine), ...laterTools(run), ...laterTools(buildLine && 'cc')];
  const rustup = rustupFor(used);
  return {
    version: stampOf(used),
    mounts: [...new Set([...used, ...(unbuffer ? [unbuffer] : [])].flatMap(installation)), ...rustup.mounts],
    env: rustup.env,
    startupMs: 1000,
    ownMiB: 64,
    reservedMiB: 2048,
    async prepare({ program: { main }, files: sources }, build) {
      const runnable = sources.map((file) => (file.path === main ? { ...file, executable: true } : file));
      const files = await built(build, buildLine ? shell(buildLine) : undefined, runnable);
      if (!Array.isArray(files)) return files;
      const argv = [...(unbuffer ? [unbuffer, '-o0'] : []), ...commandLine(run)];
      return (
        unbuilt(commandLine(run), files) ?? {
          files,
          main,
          hooked: false,
          command: { argv, env: { PYTHONUNBUFFERED: '1' } },
          findCrash,
        }
      );
    },
  };
};
