import type { Person, Student } from '../intake/layout.js';
import { labelOf, type Match, realName } from './matching.js';
import { namesAgree } from './names.js';

export const nameAndId = ({ id, name }: Student): string => (name && name !== id ? `${id} (${name})` : id);

/** Collects who each remark is about. */
export class Remarks {
  private readonly lists = new Map<string, string[]>();

  /** A longer list is cut to `most` names. */
  constructor(private readonly most = Infinity) {}

  add(what: string, who?: string): void {
    const list = this.lists.get(what) ?? [];
    if (who !== undefined) list.push(who);
    this.lists.set(what, list);
  }

  /** All that is not plain about how a student was matched in `sheet`. */
  addMatch(student: Student, { rows, by, doubt }: Match<Person>, sheet: string): void {
    const [row] = rows;
    const who = nameAndId(student);
    if (doubt) this.add(`Not matched in the ${sheet}: ${who}, since ${doubt}.`);
    else if (by === 'group') this.add(`Group work in the ${sheet}: ${who} is ${rows.map(labelOf).join('; ')}.`);
    else if (by === 'name') this.add(`Matched in the ${sheet} by name alone, as it lacks the download's ids`, who);
    else if (row && student.kind === 'canvas' && !namesAgree(realName(student), row.name))
      this.add(
        `Named otherwise in the ${sheet}, so perhaps a group's work, which reaches only this member unless the roster has a Group column`,
        who,
      );
  }

  get lines(): string[] {
    return [...this.lists].map(([what, who]) => {
      const rest = who.length > this.most ? ` and ${who.length - this.most} more` : '';
      return who.length > 0 ? `${what}: ${who.slice(0, this.most).join(', ')}${rest}` : what;
    });
  }
}
