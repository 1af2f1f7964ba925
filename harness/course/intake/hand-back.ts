/** Names each student's feedback as their course site takes it back. */
import { type FileEntry, textFile } from '../../core/model/file.js';
import { UsageError } from '../../core/support/errors.js';
import type { Standing } from '../decisions/standing.js';
import { type ClassFacts, pagesOf } from '../folder/facts.js';
import { type FeedbackOptions, feedbackOf } from '../publish/feedback.js';
import { listsOf } from '../sheets/lists.js';
import { matchStudents } from '../sheets/matching.js';
import { nameAndId } from '../sheets/remarks.js';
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

/** Whose numbers a Moodle looks up in group work. The current one takes groups', and older ones took members'. */
export type GroupAddress = 'groups' | 'members';

const participantOf = ({ ids }: Person): string | undefined => ids.find(({ kind }) => kind === 'moodle')?.value;
const moodlePath = (name: string, number: string | undefined): string[] =>
  number && /^\d+$/.test(number)
    ? [`${name.replace(/[_/\\:]|^[.~]/g, ' ').trim() || 'Participant'}_${number}_assignsubmission_file/feedback.html`]
    : [];

function moodle(students: Student[], facts: ClassFacts, address?: GroupAddress): Addressing {
  const worksheet = listsOf(facts).findLast((people) => people.some(participantOf));
  if (address === 'members' && !worksheet)
    throw new UsageError(
      'Only the grading worksheet has the members of each group. Give it to "grade" with --gradebook.',
    );
  const matches = matchStudents(students, worksheet ?? []);
  const rowsOf = (student: Student): Person[] => matches.get(student)?.rows ?? [];
  const groups = new Set(students.filter((student) => matches.get(student)?.by === 'group'));
  const participants = new Set(worksheet?.map(participantOf));
  const clash = [...groups].find(
    (group) => participants.has(group.id) && !rowsOf(group).map(participantOf).includes(group.id),
  );
  if (clash && !address)
    throw new UsageError(
      `${clash.id} is the number of the group ${clash.name}, and of a participant outside it, so an older Moodle would give them its page. Say which numbers yours looks up in group work: --address groups for a current Moodle, or --address members for an older one. Before it saves an upload, Moodle shows who would get each file.`,
    );
  const caution =
    '\nIf this was group work, an older Moodle would give the pages to the wrong students. First give "grade" the grading worksheet with --gradebook.';
  return {
    format: 'html',
    advice: `Upload it with "Upload multiple feedback files in a zip".${worksheet || address ? '' : caution}`,
    pathsFor(student) {
      const toMembers = (): string[] => rowsOf(student).flatMap((row) => moodlePath(row.name, participantOf(row)));
      if (!worksheet) return student.kind === 'moodle' ? moodlePath(student.name, student.id) : [];
      if (address === 'members' || groups.size === 0) return toMembers();
      // In group work, a participant's number would be taken for a group's.
      return groups.has(student) ? moodlePath(student.name, student.id) : [];
    },
  };
}

export function feedbackFiles(
  standings: Standing[],
  facts: ClassFacts,
  site: FeedbackSite | undefined,
  address?: GroupAddress,
  options: FeedbackOptions = {},
): { files: FileEntry[]; leftOut: string[]; advice: string } {
  const handedIn = standings.filter(({ attempt }) => attempt);
  if (!site) {
    const pageOf = (standing: Standing): FileEntry =>
      textFile(`${pagesOf(standing.member)}/feedback.html`, feedbackOf(standing, facts.outline, 'html', options));
    return {
      files: handedIn.map(pageOf),
      leftOut: [],
      advice: 'Give each student their own page. For a zip that a course site takes, add --for.',
    };
  }
  const students = handedIn.map(({ member }) => member.student).filter(({ group }) => !group);
  const { format, advice, pathsFor } =
    site === 'moodle' ? moodle(students, facts, address) : { canvas, brightspace }[site];
  const files: FileEntry[] = [];
  const leftOut: string[] = [];
  for (const standing of handedIn) {
    const { student, attempts } = standing.member;
    // A site gives every member the group's page, so one member's own must not go that way.
    const paths = student.group ? [] : pathsFor(student, attempts.flatMap(({ origin }) => origin ?? []).reverse());
    if (paths.length === 0) leftOut.push(`${nameAndId(student)}: students/${pagesOf(standing.member)}/feedback.html`);
    for (const path of paths) files.push(textFile(path, feedbackOf(standing, facts.outline, format, options)));
  }
  if (files.length === 0)
    throw new UsageError(
      `No work in this folder came in a download from ${site}, and only that has the names by which the site takes files back. Each student's page is students/ID/feedback.html.`,
    );
  return { files, leftOut, advice };
}
