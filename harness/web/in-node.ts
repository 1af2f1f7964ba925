/** The page's way of running programs, in threads of Node. It is no sandbox. */
import { type TransferListItem, Worker } from 'node:worker_threads';
import { Grader, type GraderOptions } from '../core/grade/grader.js';
import type { Assignment } from '../core/model/assignment.js';
import { textOf, under } from '../core/model/file.js';
import { createJob } from '../core/model/job.js';
import type { ProgramSpec } from '../core/model/language.js';
import type { OpenProgram, Platform } from '../core/model/platform.js';
import { providedOf, starterOf } from '../host/files/assignment-folders.js';
import { readFolder } from '../host/files/disk.js';
import { openReference } from '../host/grading/open-reference.js';
import { parserFor } from '../host/syntax/parser.js';
import { cached } from '../host/system/cache.js';
import { packageFile } from '../host/system/package.js';
import type { Parts } from '../languages/browser-types.js';
import type { StartThread } from './runner/guest-worker.js';
import { browserLanguageOf, Workers } from './runner/workers.js';

/** What the build made for a guest, and its hook. */
function guestParts(guest: string): Parts {
  const hook = readFolder(packageFile('harness', 'languages', guest, 'hook'));
  const files = [...readFolder(packageFile('dist', 'web', guest)), ...under('hook', hook)];
  return Object.fromEntries(
    files.filter(({ path }) => !path.includes('__pycache__')).map(({ path, data }) => [path, new Uint8Array(data)]),
  );
}

const startThread: StartThread = (guest, port, onError) => {
  const { 'worker.js': script, ...parts } = guestParts(guest);
  const worker = new Worker(packageFile('harness', 'web', 'assets', 'thread.cjs'), {
    workerData: { script: textOf(script), greeting: { port, parts } },
    transferList: [port as unknown as TransferListItem],
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  });
  let isAlive = true;
  worker.on('error', ({ message }) => {
    isAlive = false;
    onError(message);
  });
  return { end: () => worker.terminate().then(() => isAlive) };
};

/** The parts of the guest that runs this program, made as quick to start as its language can. */
export async function precompiledParts(program: ProgramSpec): Promise<Parts> {
  const { guest, precompiler } = await browserLanguageOf(program);
  const parts = guestParts(guest);
  const data = precompiler && parts[precompiler];
  if (!data) return parts;
  const written = await cached(['precompiled', ...Object.values(parts)], async () => {
    const workers = new Workers(startThread);
    try {
      const runner = await workers.open({
        program: { ...program, main: precompiler },
        files: [{ path: precompiler, data }],
        limits: { cpuSeconds: 300, memoryMiB: 512, outputKiB: 64 },
        jobs: [],
        tests: false,
      });
      const { ending, files } = await runner.run(createJob({ collectFiles: true }), () => undefined);
      if (ending.kind !== 'exited') throw new Error(`${precompiler} failed: ${JSON.stringify(ending)}`);
      return files as Parts;
    } finally {
      await workers.close();
    }
  });
  return { ...parts, ...written };
}

/** Lends a grader that runs every program, and a reference solution too, as the page does. */
export async function withWorkerGrader<T>(
  assignment: Assignment,
  options: GraderOptions,
  use: (grader: Grader) => Promise<T>,
): Promise<T> {
  const workers = new Workers(startThread);
  const open: OpenProgram = (order) => workers.open(order);
  const platform: Platform = {
    sandbox: 'none',
    open,
    openReference: (program) => openReference(assignment, open, program),
    parserFor,
  };
  const files = { starter: starterOf(assignment), provided: providedOf(assignment) };
  try {
    return await use(new Grader(assignment, files, platform, options));
  } finally {
    await workers.close();
  }
}
