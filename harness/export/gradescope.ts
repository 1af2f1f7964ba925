import { assignmentFiles } from '../class/fingerprint.js';
import { gradescopeNotice } from '../report/gradescope.js';
import type { Assignment } from '../spec/assignment.js';
import { type FileEntry, textFile, under } from '../support/files.js';
import { asset } from '../support/package.js';
import { runtimeFiles } from './runtime.js';

const systemPackages: Record<string, string> = {
  python: 'python3',
  c: 'build-essential',
  cpp: 'build-essential',
  java: 'default-jdk-headless',
};

/** The files of a Gradescope autograder. */
export function gradescopeBundle(assignment: Assignment): FileEntry[] {
  const packages = new Set(assignment.programs.flatMap(({ language }) => systemPackages[language] ?? []));
  return [
    textFile(
      'setup.sh',
      asset('export', 'setup.sh').replace('languages=()', `languages=(${[...packages].join(' ')})`),
      true,
    ),
    textFile('run_autograder', asset('export', 'run_autograder'), true),
    textFile(
      'unfinished.json',
      gradescopeNotice('The autograder did not finish. Submit again, and tell your instructor if this stays.'),
    ),
    ...under('stepgrade', runtimeFiles(assignment)),
    ...under(`assignment/${assignment.name}`, assignmentFiles(assignment)),
  ];
}
