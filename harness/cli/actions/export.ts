import { gradescopeAdvice, gradescopeBundle, latePolicyOf } from '../../author/export/gradescope.js';
import type { BundlePolicy } from '../../author/export/late-results.js';
import { studentBundle } from '../../author/export/student.js';
import { zipOf } from '../../author/export/zip.js';
import { claimFolder } from '../../author/init/folder.js';
import { explain } from '../../core/feedback/explain.js';
import type { Grader } from '../../core/grade/grader.js';
import { type Assignment, handSteps, runCases } from '../../core/model/assignment.js';
import { problemsOf } from '../../core/report/problems.js';
import { UsageError } from '../../core/support/errors.js';
import { oneLine } from '../../core/support/text.js';
import { writeFolder } from '../../host/files/disk.js';
import { loadAssignment } from '../../host/files/load-assignment.js';
import { isZip } from '../../host/files/unpack.js';
import { withGrader } from '../../host/grading/check.js';
import { typedPath } from '../../host/system/typed-path.js';
import { gradeOptions, type RunFlags } from '../options.js';
import { say } from '../progress.js';
import { writeOutput } from '../reports.js';

type Flags = RunFlags & Partial<BundlePolicy> & { out?: string; withReference?: boolean };

export async function runExport(kind: 'web' | 'student' | 'gradescope', name: string, flags: Flags): Promise<void> {
  if (flags.withReference && kind !== 'web') throw new UsageError('--with-reference is only for "export web".');
  const late = latePolicyOf(flags);
  if (late && kind !== 'gradescope') throw new UsageError('A late policy is only for "export gradescope".');
  const assignment = await loadAssignment(name, gradeOptions(flags, 'auto'));
  const elsewhere = kind === 'gradescope' ? ' Give it a manually graded question in Gradescope.' : '';
  for (const { id } of handSteps(assignment))
    say(`Step ${id} is marked by hand. The export says so, and leaves its points out of the score.${elsewhere}`);
  const readable = kind === 'gradescope' ? [] : filesOfShownTests(assignment);
  if (readable.length > 0)
    say(
      `Students can read what the shown tests need: ${oneLine(readable.join(', '))}. To keep a file from them, name it only in a file of hidden tests.`,
    );
  if (kind === 'web') return exportPage(name, assignment, flags);
  const out = flags.out ?? `${assignment.name}-${kind}.zip`;
  if (!isZip(out)) claimFolder(out);
  const files = await withVerified(name, assignment, flags, async (grader) =>
    kind === 'student' ? studentBundle(grader) : gradescopeBundle(assignment, late),
  );
  if (isZip(out)) writeOutput(out, await zipOf(files));
  else writeFolder(out, files);
  const next = kind === 'student' ? 'In it, students run: node check.mjs' : gradescopeAdvice(assignment);
  process.stdout.write(`Wrote ${out}. ${next}\n`);
}

function filesOfShownTests({ steps }: Assignment): string[] {
  const scripts = steps.flatMap(runCases).flatMap(({ hidden, scripts }) => (hidden ? [] : scripts));
  return [...new Set(scripts.flatMap(({ test, files }) => (test ? Object.keys(files) : [])))];
}

async function exportPage(name: string, assignment: Assignment, flags: Flags): Promise<void> {
  const { formsLeftOut, webPage } = await import('../../author/export/web.js');
  const { out = `${assignment.name}.html`, withReference = false } = flags;
  if (!/\.html?$/i.test(out)) throw new UsageError(`A page is one HTML file, so ${out} must end in .html.`);
  const leftOut = formsLeftOut(assignment);
  writeOutput(out, await withVerified(name, assignment, flags, (grader) => webPage(grader, withReference, say)));
  for (const { main } of leftOut) say(`A page cannot run ${main}. Students who write that need "export student".`);
  if (withReference) say('The page holds the reference, and any student can read it.');
  process.stdout.write(`Wrote ${out}. Students open it in a browser, and write and check their work in it.\n`);
}

function withVerified<T>(
  name: string,
  assignment: Assignment,
  flags: Flags,
  use: (grader: Grader) => Promise<T>,
): Promise<T> {
  return withGrader(assignment, gradeOptions(flags, 'auto'), async (grader) => {
    if (assignment.reference && problemsOf(explain(await grader.verify())).costly.length > 0) {
      throw new UsageError(
        `The reference does not pass the specs, so students could not either. See why: stepgrade verify ${typedPath(name)}`,
      );
    }
    return use(grader);
  });
}
