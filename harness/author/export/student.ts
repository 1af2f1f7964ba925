import type { Grader } from '../../core/grade/grader.js';
import { programNames, runCases } from '../../core/model/assignment.js';
import { type FileEntry, sameBytes, textFile, under } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import { packed } from '../../core/support/packed.js';
import { listOf } from '../../core/support/text.js';
import { packedName } from '../../host/files/load-assignment.js';
import { asset } from '../../host/system/package.js';
import { readHandout } from './handout.js';
import { openAssignment } from './open-assignment.js';
import { runtimeFiles } from './runtime.js';

/** What students need in order to write their programs and check them. */
export async function studentBundle(grader: Grader): Promise<FileEntry[]> {
  const { title, programs } = grader.assignment;
  const { starter, provided } = grader.files;
  await refuseLeaks(grader);
  const handout = readHandout(grader.assignment);
  const mains = programNames(programs).map((own) => `\`${programs.find((program) => program.name === own)?.main}\``);
  const checking = asset('author/export', 'CHECKING.md')
    .replace('{title}', () => title)
    .replace('{mains}', () => listOf(mains, 'and'));
  const files = [
    ...starter,
    // These are for students' own runs. The check uses its own copies.
    ...provided,
    ...(handout ? [{ path: 'handout.md', data: handout }] : []),
    textFile('CHECKING.md', checking),
    textFile('check.mjs', asset('author/export', 'check.mjs')),
    ...under('.stepgrade', runtimeFiles(grader.assignment)),
    ...under('.stepgrade/assignment', await studentSpecs(grader)),
  ];
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** What `loadAssignment` reads in place of an assignment's folder. */
export async function studentSpecs(grader: Grader): Promise<FileEntry[]> {
  const { starter, provided } = grader.files;
  return [
    textFile(packedName, packed(await openAssignment(grader, false))),
    ...under('starter', starter),
    ...under('provided', provided),
  ];
}

export async function refuseLeaks(grader: Grader): Promise<void> {
  const { reference, programs, steps } = grader.assignment;
  const { starter, provided } = grader.files;
  const withTests = steps
    .flatMap(runCases)
    .flatMap(({ hidden, scripts: [script] }) => (script?.test && !hidden ? Object.entries(script.files) : []));
  for (const name of reference ? programNames(programs) : []) {
    const { solution } = await grader.referenceOf(name).open();
    // A main file that the course provides is no secret.
    const entry = solution?.files.find(
      (file) => file.path === solution.program.main && !file.provided && !/^makefile$/i.test(file.path),
    );
    const copy = withTests.find(([, data]) => entry && data instanceof Uint8Array && sameBytes(entry.data, data));
    if (copy) throw new UsageError(`Shown tests get ${copy[0]}, which is the solution. Hide the tests that need it.`);
    const leak = entry && [...starter, ...provided].find(({ data }) => sameBytes(entry.data, data));
    const holder = leak?.provided ? 'provided folder' : 'starter';
    if (leak)
      throw new UsageError(
        `The ${holder} holds the solution, as ${leak.path}. Take it out before you hand the ${holder} to students.`,
      );
  }
}
