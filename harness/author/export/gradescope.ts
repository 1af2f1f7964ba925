import type { Assignment } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { gradescopeNotice } from '../../core/report/gradescope.js';
import { UsageError } from '../../core/support/errors.js';
import { assignmentFiles } from '../../host/system/assignment-files.js';
import { asset } from '../../host/system/package.js';
import { languageOf } from '../../languages/index.js';
import { runtimeFiles } from './runtime.js';

/** What Gradescope gives a container unless the instructor asks for more, and what stepgrade needs of that. */
const [containerMiB, ownMiB] = [768, 256];

/** The files of a Gradescope autograder. */
export async function gradescopeBundle(assignment: Assignment): Promise<FileEntry[]> {
  const packages = new Set(assignment.programs.flatMap(({ language }) => languageOf(language).systemPackages));
  const files = await assignmentFiles(assignment);
  const outside = files.find(({ path }) => path.startsWith('../'));
  if (outside)
    throw new UsageError(
      `${outside.path} lies outside the assignment's folder. Move it in, so that the zip can hold it.`,
    );
  return [
    textFile(
      'setup.sh',
      asset('author/export', 'setup.sh').replace('languages=()', `languages=(${[...packages].join(' ')})`),
      true,
    ),
    textFile('run_autograder', asset('author/export', 'run_autograder'), true),
    textFile(
      'unfinished.json',
      gradescopeNotice('The autograder did not finish. Submit again, and tell your instructor if this stays.'),
    ),
    ...under('stepgrade', runtimeFiles(assignment)),
    ...under(`assignment/${assignment.name}`, files),
  ];
}

/** What the instructor must do with the zip. */
export function gradescopeAdvice({ limits: { memoryMiB } }: Assignment): string {
  const upload =
    'It holds the solution and the hidden cases. In Gradescope, upload the zip under "Configure Autograder".';
  return memoryMiB + ownMiB > containerMiB
    ? `${upload}\nA program may use ${memoryMiB} MiB, so give the container ${memoryMiB + ownMiB} MB or more in the assignment's settings.`
    : upload;
}
