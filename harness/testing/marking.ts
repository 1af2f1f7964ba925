/** A class whose lab has 10 automatic points, and 10 in the step `style`. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GradedClass } from '../course/decisions/graded-class.js';
import { Marking, type NewMark } from '../course/marking/marking.js';
import { scratch } from './scratch.js';
import { labOf, Term } from './term.js';

export const items = [
  { id: 'names', text: 'Unclear names', points: -3 },
  { id: 'magic', text: 'Magic numbers', points: -2, rule: 'magic-numbers' },
  { id: 'copied', text: 'Repeated code', points: -8 },
  { id: 'neat', text: 'Neat', points: 1 },
];

/** It passes both cases. */
export const program = (code = 'x = 1\n'): string => `${code}# a b\n`;

export class MarkedTerm extends Term {
  override lab = labOf({ rubric: { style: [10, items] } });

  static async of(
    programs: Record<string, string> = { s1: program(), s2: program('y = 2\n') },
    lab?: string,
  ): Promise<MarkedTerm> {
    const term = new MarkedTerm();
    term.lab = lab ?? term.lab;
    await term.grade(Object.fromEntries(Object.entries(programs).map(([id, text]) => [`${id}/main.py`, text])));
    return term;
  }

  async marking(folder = this.out): Promise<Marking> {
    return new Marking(await GradedClass.open(folder));
  }

  async mark(student: string, mark: Partial<NewMark> = {}, folder = this.out): Promise<void> {
    (await this.marking(folder)).save({ by: 'ta-1', step: 'style', items: [], comments: [], student, ...mark });
  }

  /** Writes the sheets, and gives what the instructor is to look at. */
  async publish(): Promise<string[]> {
    return (await (await this.open()).republish()).published?.flags ?? [];
  }

  copy(): string {
    const folder = scratch();
    cpSync(this.out, folder, { recursive: true });
    return folder;
  }

  page(id: string, name = 'feedback.html'): string {
    return readFileSync(join(this.out, 'students', id, name), 'utf8');
  }
}
