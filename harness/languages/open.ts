import type { Runtime } from '../run/executable.js';
import { createJob, overlay } from '../run/job.js';
import type { Limits } from '../run/limits.js';
import { type Confinement, ProcessRunner } from '../run/process-runner.js';
import { createRecording, type Runner } from '../run/recording.js';
import { canWatchReads } from '../sandbox/processes.js';
import { UsageError } from '../support/errors.js';
import type { FileEntry } from '../support/files.js';
import { languageOf } from './index.js';
import type { Build, ProgramSpec, ToolOptions } from './language.js';

export type RunOptions = ToolOptions & Confinement;

const buildLimits: Limits = { cpuSeconds: 30, memoryMiB: 1536, outputKiB: 1024 };

/** Builds a program. If it does not build, every run ends in that fault. */
export async function openProgram(
  { program, files }: { program: ProgramSpec; files: FileEntry[] },
  limits: Limits,
  options: RunOptions,
): Promise<Runner> {
  const toolchain = await languageOf(program.language).find(options, program);
  const prepared = await toolchain.prepare(program, files, builder(toolchain, options), limits);
  if ('kind' in prepared) return { run: async () => createRecording(prepared), close: async () => {} };
  if (!prepared.hooked && !canWatchReads) {
    throw new UsageError('Only on Linux can stepgrade see when this kind of program waits for input. Grade it there.');
  }
  return new ProcessRunner(prepared, toolchain, limits, options);
}

function builder(runtime: Runtime, confinement: Confinement): Build {
  return async (command, files) => {
    const runner = new ProcessRunner({ files, main: '', command, hooked: true }, runtime, buildLimits, confinement);
    try {
      const {
        ending,
        turns,
        stderr,
        files: made,
      } = await runner.run(createJob({ collectFiles: true }), () => undefined);
      const stopped =
        ending.kind === 'limit' ? `it passed its limit on ${ending.limit}` : 'it crashed, or waited for input';
      return {
        status: ending.kind === 'exited' ? ending.status : 1,
        output: `${turns[0]?.printed}${stderr}${ending.kind === 'exited' ? '' : `\nThe build was stopped: ${stopped}.`}`,
        files: overlay(files, made).map((file) =>
          Object.hasOwn(made, file.path) ? { ...file, executable: true } : file,
        ),
      };
    } finally {
      await runner.close();
    }
  };
}
