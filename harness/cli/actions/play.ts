import { randomInt } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { describeFault } from '../../core/feedback/faults.js';
import { programNames } from '../../core/model/assignment.js';
import { sameBytes } from '../../core/model/file.js';
import { createJob, type Job } from '../../core/model/job.js';
import { isFault } from '../../core/model/recording.js';
import { decode } from '../../core/support/decode.js';
import { UsageError } from '../../core/support/errors.js';
import { listOf } from '../../core/support/text.js';
import { readFolder } from '../../host/files/disk.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { openReference } from '../../host/grading/open-reference.js';
import { type GradeOptions, runOptions } from '../../host/grading/options.js';
import { writeOutput } from '../reports.js';
import { playInTerminal } from '../terminal.js';

const scriptedDraws = 2000;
const fine = 2 ** 24;
const largestFile = 16 * 2 ** 20;

/** The file as plain lines, however it was saved. */
function ownFile(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && stats.size > largestFile) throw new UsageError(`${path} is larger than 16 MiB, which is the limit.`);
  return stats?.isFile() ? Buffer.from(decode(readFileSync(path)).replace(/\r\n?/g, '\n')) : undefined;
}

export async function runPlay(name: string, given: string[], options: GradeOptions, program?: string): Promise<void> {
  const assignment = await loadAssignment(name, options);
  const names = programNames(assignment.programs);
  if (program && !names.includes(program))
    throw new UsageError(
      `There is no program named ${program}.${names[0] ? ` Give ${listOf(names.map(String), 'or')}.` : ''}`,
    );
  const { runner, solution } = await openReference(assignment, await runOptions(options, []), program);
  const bundled = assignment.play.files ? readFolder(assignment.play.files) : [];
  const files: Job['files'] = Object.fromEntries(bundled.map(({ path, data }) => [path, ownFile(path) ?? data]));
  const args = (given.length > 0 ? given : assignment.play.args).map((arg, index) => {
    const data = ownFile(arg);
    if (!data) return arg;
    files[`argument-${index + 1}.txt`] = data;
    return `argument-${index + 1}.txt`;
  });
  const draws = Array.from({ length: scriptedDraws }, () => ({ index: randomInt(fine), count: fine }));
  try {
    const recording = await playInTerminal(
      runner,
      createJob({ args, files, draws, collectFiles: !solution || bundled.length > 0 }),
    );
    // A saved game is kept in the current folder, where the next game looks first.
    for (const { path } of bundled) {
      const data = recording.files[path];
      if (data === null) rmSync(path, { force: true });
      else if (data && !sameBytes(data, files[path] as Uint8Array)) writeOutput(path, data);
    }
    if (isFault(recording.ending)) throw new UsageError(describeFault(recording.ending).message);
  } finally {
    await runner.close();
  }
}
