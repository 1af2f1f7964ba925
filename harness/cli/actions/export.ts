import { claimFolder } from '../../author/init.js';
import { gradescopeBundle } from '../../export/gradescope.js';
import { studentBundle } from '../../export/student.js';
import { zipOf } from '../../export/zip.js';
import { withGrader } from '../../grade/check.js';
import { problemsOf } from '../../result/failures.js';
import { loadAssignment } from '../../spec/load.js';
import { isZip } from '../../submission/unpack.js';
import { UsageError } from '../../support/errors.js';
import { writeFolder } from '../../support/files.js';
import { shellQuote } from '../../support/text.js';
import { gradeOptions, type RunFlags } from '../options.js';
import { writeOutput } from '../reports.js';

export async function runExport(
  kind: 'student' | 'gradescope',
  name: string,
  flags: RunFlags & { out?: string },
): Promise<void> {
  const assignment = await loadAssignment(name);
  const out = flags.out ?? `${assignment.name}-${kind}.zip`;
  if (!isZip(out)) claimFolder(out);
  const files = await withGrader(assignment, gradeOptions(flags, 'auto'), async (grader) => {
    if (assignment.reference && problemsOf(await grader.verify()).costly.length > 0) {
      throw new UsageError(
        `The reference does not pass the specs, so students could not either. See why: stepgrade verify ${shellQuote(name)}`,
      );
    }
    return kind === 'student' ? studentBundle(grader) : gradescopeBundle(assignment);
  });
  if (isZip(out)) writeOutput(out, await zipOf(files));
  else writeFolder(out, files);
  const next =
    kind === 'student'
      ? 'In it, students run: node check.mjs'
      : 'It holds the solution and the hidden cases. In Gradescope, upload the zip under "Configure Autograder".';
  process.stdout.write(`Wrote ${out}. ${next}\n`);
}
