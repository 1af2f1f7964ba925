/** What the course's page is made from, and where it links to. */
import { relative } from 'node:path';
import { type Markup, markup } from '../../core/report/markup.js';
import type { CourseAssignment } from './folders.js';
import type { Habit } from './habits.js';
import type { Course } from './late-days.js';
import type { StudentTerm } from './totals.js';

export interface Report {
  course: Course;
  terms: StudentTerm[];
  habits: Map<StudentTerm, Habit[]>;
  /** The reasons of each student who is falling behind. */
  behind: Map<StudentTerm, string[]>;
  /** The path of each student's statement, from the course's folder. */
  statements: Map<StudentTerm, string>;
  toLookAt: string[];
  asOf: string;
}

const hrefOf = (path: string): string => path.split(/[\\/]/).map(encodeURIComponent).join('/');

export const linkTo = (
  term: StudentTerm,
  { statements }: Report,
  text = term.student.name || term.student.id,
): Markup => markup`<a href="${hrefOf(statements.get(term) ?? '')}">${text}</a>`;

export const pageIn = ({ path }: CourseAssignment, { course }: Report, name: string): string =>
  hrefOf(`${relative(course.plan.folder, path)}/${name}`);
