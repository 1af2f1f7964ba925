import type { Assignment } from '../../core/model/assignment.js';
import { type FileEntry, textFile, under } from '../../core/model/file.js';
import { gradescopeNotice } from '../../core/report/gradescope.js';
import { assignmentFiles } from '../../course/fingerprint.js';
import { asset } from '../../host/system/package.js';
import { languageOf } from '../../languages/index.js';
import { runtimeFiles } from './runtime.js';

/** The files of a Gradescope autograder. */
export function gradescopeBundle(assignment: Assignment): FileEntry[] {
  const packages = new Set(assignment.programs.flatMap(({ language }) => languageOf(language).systemPackages));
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
    ...under(`assignment/${assignment.name}`, assignmentFiles(assignment)),
  ];
}
