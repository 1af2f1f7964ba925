import type { Fault } from '../../core/model/recording.js';
import { built, commandLine, shell, unbuilt } from '../../host/process/build.js';
import type { FindToolchain } from '../../host/process/toolchain.js';
import { installation, needTool, stampOf } from '../../host/process/tools.js';
import { which } from '../../host/system/which.js';

/** The program that a command line starts, unless it is the student's own or the shell's. */
const toolOf = (line = ''): string[] =>
  /^\s*(?!(?:cd|exec|export|for|if|set)\b)([\w/][\w./+-]*)(?:\s|$)/.exec(line)?.slice(1) ?? [];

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
  return {
    version: stampOf(tools),
    mounts: tools.flatMap(installation),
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
