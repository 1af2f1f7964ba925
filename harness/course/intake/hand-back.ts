/** Names each student's feedback as their course site takes it back. */
import { type FileEntry, textFile } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import type { Standing } from '../decisions/standing.js';
import type { ClassFacts } from '../folder/facts.js';
import { withSheet } from '../grading/kept-sheets.js';
import { feedbackOf } from '../publish/feedback.js';
import { Gradebook } from '../sheets/gradebook.js';
import { matchStudents } from '../sheets/matching.js';
import { nameAndId } from '../sheets/remarks.js';
import { readRoster } from '../sheets/roster.js';
import type { Person, Student } from './layout.js';

export type FeedbackSite = 'canvas' | 'moodle' | 'brightspace';

interface Addressing {
  format: 'html' | 'text';
  advice: string;
  /** `origins` are the paths of their attempts in the downloads, the latest first. */
  pathsFor(student: Student, origins: string[]): string[];
}

/** The start of the first origin that `pattern` fits, and then `name`. */
const renamed = (origins: string[], pattern: RegExp, name: string): string[] =>
  origins.flatMap((origin) => pattern.exec(origin)?.map((start) => start + name) ?? []).slice(0, 1);

const canvas: Addressing = {
  // Canvas offers the file under the name of the student's own, so it opens in their editor.
  format: 'text',
  advice: 'Upload it with "Re-Upload Submissions" on the assignment\'s page.',
  pathsFor: ({ id, kind }, origins) =>
    kind === 'canvas' || kind === 'anonymous'
      ? renamed(origins, new RegExp(`^[^/]*?_${id}_\\d+_`), 'feedback.txt')
      : [],
};

const brightspace: Addressing = {
  format: 'html',
  advice: 'Upload it with "Add Feedback Files" on the assignment\'s submissions page.',
  pathsFor: ({ kind }, origins) =>
    kind === 'brightspace' ? renamed(origins, /^[^/]+(?=\/)|^[^/]+? - [^/]+?(?= - )/, '/feedback.html') : [],
};

const participantOf = ({ ids }: Person): string | undefined => ids.find(({ kind }) => kind === 'moodle')?.value;

/** Moodle looks a group's number up among the participants, so only the worksheet makes a number safe. */
function moodle(students: Student[], { gradebook, roster, outline }: ClassFacts): Addressing {
  const worksheet = [
    gradebook && withSheet(gradebook, (file) => new Gradebook(file, outline, gradebook.column).people),
    roster && withSheet(roster, readRoster).people,
  ].find((people) => people?.some(participantOf));
  const matches = worksheet && matchStudents(students, worksheet);
  const path = (name: string, number: string): string =>
    `${name.replace(/[_/\\:]|^[.~]/g, ' ').trim() || 'Participant'}_${number}_assignsubmission_file/feedback.html`;
  const caution =
    '\nIf this was group work, do not upload it: it would reach the wrong students. First give "grade" the grading worksheet with --gradebook.';
  return {
    format: 'html',
    advice: `Upload it with "Upload multiple feedback files in a zip".${matches ? '' : caution}`,
    pathsFor(student) {
      if (!matches)
        return student.kind === 'moodle' && /^\d+$/.test(student.id) ? [path(student.name, student.id)] : [];
      const rows = matches.get(student)?.rows ?? [];
      return rows.flatMap((person) => (participantOf(person) ? path(person.name, String(participantOf(person))) : []));
    },
  };
}

export function feedbackFiles(
  standings: Standing[],
  facts: ClassFacts,
  site: FeedbackSite,
): { files: FileEntry[]; leftOut: string[]; advice: string } {
  const handedIn = standings.filter(({ attempt }) => attempt);
  const students = handedIn.map(({ member }) => member.student);
  const { format, advice, pathsFor } = site === 'moodle' ? moodle(students, facts) : { canvas, brightspace }[site];
  const files: FileEntry[] = [];
  const leftOut: string[] = [];
  for (const standing of handedIn) {
    const { student, attempts, folder } = standing.member;
    const paths = pathsFor(student, attempts.flatMap(({ origin }) => origin ?? []).reverse());
    if (paths.length === 0) leftOut.push(`${nameAndId(student)}: students/${folder}/feedback.html`);
    for (const path of paths) files.push(textFile(path, feedbackOf(standing, facts.outline, format)));
  }
  if (files.length === 0)
    throw new UsageError(
      `No work in this folder came in a download from ${site}, and only that has the names by which the site takes files back. Each student's page is students/ID/feedback.html.`,
    );
  return { files, leftOut, advice };
}
