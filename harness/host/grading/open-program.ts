import type { Limits } from '../../core/model/assignment.js';
import { overlay } from '../../core/model/file.js';
import { createJob } from '../../core/model/job.js';
import type { BuildOrder } from '../../core/model/platform.js';
import type { Fault, Runner } from '../../core/model/recording.js';
import { withSuiteBuilds } from '../../core/suite/builds.js';
import { UsageError } from '../../core/support/errors.js';
import { findToolchain } from '../../languages/toolchains.js';
import type { Runtime } from '../process/executable.js';
import { type Confinement, ProcessRunner } from '../process/process-runner.js';
import type { Build, Toolchain, ToolOptions } from '../process/toolchain.js';
import { canWatchReads } from '../sandbox/processes.js';
import { Builds } from './builds.js';
import { Constants } from './constants.js';

export type RunOptions = ToolOptions & Confinement;

const buildLimits: Limits = { cpuSeconds: 30, memoryMiB: 1536, outputKiB: 1024 };

/** Builds a program. If it does not build, every run ends in that fault. */
export async function openProgram(order: BuildOrder, options: RunOptions): Promise<Runner> {
  const toolchain = await findToolchain(options, order.program);
  return withSuiteBuilds(order, async (whole) => {
    const builds = new Builds(whole, await Constants.of(whole, toolchain), (own) => build(own, toolchain, options));
    await builds.buildWith({});
    return builds;
  });
}

async function build(order: BuildOrder, toolchain: Toolchain, options: RunOptions): Promise<Runner | Fault> {
  const prepared = await toolchain.prepare(order, builder(toolchain, options));
  if ('kind' in prepared) return prepared;
  if (!prepared.hooked && !canWatchReads) {
    throw new UsageError('Only on Linux can stepgrade see when this kind of program waits for input. Grade it there.');
  }
  return new ProcessRunner(prepared, { ...toolchain, ...prepared.needs }, order.limits, options);
}

export function builder(runtime: Runtime, confinement: Confinement): Build {
  return async (command, files) => {
    // Files that are marked as provided may be shown read-only, and a build may write anywhere.
    const unmarked = files.map((file) => ({ ...file, provided: false }));
    const runner = new ProcessRunner(
      { files: unmarked, main: '', command, hooked: true },
      runtime,
      buildLimits,
      confinement,
    );
    try {
      const {
        ending,
        turns,
        stderr,
        files: made,
      } = await runner.run(createJob({ collectFiles: true }), () => undefined);
      const provided = new Set(files.filter((file) => file.provided).map(({ path }) => path));
      const stopped =
        ending.kind === 'limit' ? `it passed its limit on ${ending.limit}` : 'it crashed, or waited for input';
      return {
        status: ending.kind === 'exited' ? ending.status : 1,
        output: `${turns[0]?.printed}${stderr}${ending.kind === 'exited' ? '' : `\nThe build was stopped: ${stopped}.`}`,
        files: overlay(files, made).map((file) =>
          Object.hasOwn(made, file.path)
            ? { ...file, executable: true, ...(provided.has(file.path) && { provided: true }) }
            : file,
        ),
      };
    } finally {
      await runner.close();
    }
  };
}
