/** A course whose grade folders `grade`, `adjust` and `course` work on in this process. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'yaml';
import type { GradeRequest } from '../course/grading/grade-class.js';
import { writeCourse } from '../course/term/write.js';
import { scratch } from './scratch.js';
import { type Lab, labOf, Term } from './term.js';

export class TestCourse {
  readonly folder: string;
  readonly labs: Record<string, Term> = {};

  constructor(files: Record<string, string> = {}) {
    this.folder = scratch(files);
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  read(...parts: string[]): string {
    return readFileSync(this.path(...parts), 'utf8');
  }

  /** Grades `input` into the folder `name`. The word a earns 6 points, and b earns 4. */
  async grade(
    name: string,
    input: Record<string, string>,
    flags: Partial<GradeRequest> = {},
    lab: Lab = {},
  ): Promise<Term> {
    const term = new Term(this.path(name));
    term.lab = labOf({
      folder: name,
      title: name.replace(/^./, (letter) => letter.toUpperCase()).replace(/\d+/, ' $&'),
      ...lab,
    });
    await term.grade(input, { zone: 'UTC', ...flags });
    this.labs[name] = term;
    return term;
  }

  /** Writes course.yaml. Unless `keys` has groups, every folder is in one. */
  plan(keys: object = {}): void {
    const groups = [{ name: 'labs', weight: 100, grades: Object.keys(this.labs) }];
    writeFileSync(this.path('course.yaml'), stringify({ format: 1, title: 'CS1', groups, ...keys }));
  }

  /** Gives what the command prints. */
  async run(now = '2031-12-01T00:00Z'): Promise<string> {
    return (await writeCourse(this.folder, now)).join('\n').replaceAll(`${this.folder}/`, '');
  }

  rows(): Record<string, string>[] {
    return parse(this.read('course.csv'), { bom: true, columns: true });
  }

  /** These cells of each row of course.csv. */
  sheet(...columns: string[]): string[] {
    return this.rows().map((row) => columns.map((column) => row[column]).join('|'));
  }
}

/** A folder for each student, with their program. */
export const handedIn = (programs: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(programs).map(([id, words]) => [`${id}/main.py`, words]));
