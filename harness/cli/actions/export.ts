import { gradescopeAdvice, gradescopeBundle } from '../../author/export/gradescope.js';
import { studentBundle } from '../../author/export/student.js';
import { zipOf } from '../../author/export/zip.js';
import { claimFolder } from '../../author/init.js';
import { problemsOf } from '../../core/report/problems.js';
import { UsageError } from '../../core/support/errors.js';
import { shellQuote } from '../../core/support/text.js';
import { writeFolder } from '../../host/files/disk.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { isZip } from '../../host/files/unpack.js';
import { withGrader } from '../../host/grading/check.js';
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
  const next = kind === 'student' ? 'In it, students run: node check.mjs' : gradescopeAdvice(assignment);
  process.stdout.write(`Wrote ${out}. ${next}\n`);
}
