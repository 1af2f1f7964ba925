/** All that markers read and do, for `mark` and `review`. Saving writes the marker's file, and no sheet. */
import { randomBytes } from 'node:crypto';
import type { RubricItem } from '../../core/model/assignment.js';
import { id as itemId, itemPoints } from '../../core/spec/schema.js';
import { groupBy } from '../../core/support/lists.js';
import { didYouMean } from '../../core/support/suggest.js';
import { listOf, plural } from '../../core/support/text.js';
import { digest } from '../../host/system/cache.js';
import type { GradedClass } from '../decisions/graded-class.js';
import { Refusal, standingNamed } from '../decisions/resolve.js';
import type { Standing } from '../decisions/standing.js';
import { type Entry, type EntryOf, markerName } from './entries.js';
import { fields, inForceOn, specOf } from './items.js';
import { linesOf } from './lines.js';
import { agreedMark } from './marks.js';
import { type MarkedCode, offersFor, unequalIn } from './same-code.js';
import type {
  CodeFile,
  Item,
  MarkedStep,
  Offer,
  PlacedComment,
  Progress,
  Rubric,
  ShownMark,
  StudentToMark,
  Suggestion,
  Unequal,
} from './shapes.js';
import { progressOf, shareOut, sharesIn } from './shares.js';

export interface Work {
  id: string;
  /** The digest of the files that count. */
  work: string;
  standing: Standing;
  files: CodeFile[];
  steps: (MarkedStep & { suggestions: Suggestion[]; offers: Offer[] })[];
}

export interface Target {
  by: string;
  student: string;
  step: string;
  /** The ids of other markers' marks that this goes over. It always goes over the marker's own. */
  replaces?: string[] | undefined;
}

/** The whole of a mark. */
export interface NewMark extends Target {
  items: string[];
  comments: PlacedComment[];
  /** The work that the marker saw. Absent: that which counts now. */
  work?: string | undefined;
}

export interface NewItem {
  by: string;
  step: string;
  /** Absent: a new item, named after its text. */
  id?: string | undefined;
  text?: string | undefined;
  points?: number | undefined;
}

const most = { comment: 10_000, item: 300 };

const withId = <T extends { id: string }>(all: T[], id: string): T | undefined =>
  all.find((other) => other.id === id) ?? all.find((other) => other.id.toLowerCase() === id.toLowerCase());

type Unstamped<T> = T extends Entry ? Omit<T, 'id' | 'time'> : never;

export class Marking {
  constructor(private readonly graded: GradedClass) {}

  rubrics(): Rubric[] {
    return this.graded.marks().rubrics;
  }

  /** The one with this id. With none given, the only one. */
  rubric(step: string | undefined): Rubric {
    const all = this.rubrics();
    const found = step === undefined ? all.length === 1 && all[0] : withId(all, step);
    if (found) return found;
    if (all.length === 0)
      throw new Refusal(
        'No step of this assignment is marked by hand. Give one a "rubric", and run "stepgrade grade" again.',
      );
    const problem = step === undefined ? 'Say which step.' : `"${step}" is not a step that is marked by hand.`;
    throw new Refusal(
      `${problem} Give ${listOf(
        all.map(({ id }) => id),
        'or',
      )}.`,
      'step',
    );
  }

  /** All who have work to mark. A group is one. */
  students(): StudentToMark[] {
    const markerOf = sharesIn(this.graded.marks().ofKind('shares').at(-1));
    return this.toMark().map(({ member: { student }, marks }) => ({
      id: student.id,
      name: student.name,
      marker: markerOf(student.id),
      steps: marks,
    }));
  }

  work(student: string): Work {
    const { standing, work } = this.standingOf(student);
    const { id } = standing.member.student;
    const code = this.graded.marks().codeOf(standing.member.folder, work);
    const steps = standing.marks.map((step) => ({
      ...step,
      suggestions:
        code?.suggestions.flatMap(({ step: own, ...suggestion }) => (own === step.id ? suggestion : [])) ?? [],
      offers: code
        ? offersFor(
            code,
            this.markedCode(step.id).filter((other) => other.student !== id),
          )
        : [],
    }));
    return { id, work, standing, files: code?.files ?? [], steps };
  }

  save(mark: NewMark): ShownMark {
    const rubric = this.rubric(mark.step);
    const { standing, work: counting } = this.standingOf(mark.student);
    const { member, attempt } = standing;
    const { work = counting } = mark;
    if (!member.attempts.some((other) => other.work === work))
      throw new Refusal(`${member.student.id} has handed in no such work.`);
    const marks = this.graded.marks();
    // An item that has left the rubric may stay in a mark that has it.
    const earlier = marks.entriesOn(member.student, rubric.id).flatMap(({ items }) => items);
    const idOf = (item: string): string => (earlier.includes(item) ? item : itemOf(rubric, item).id);
    const items = [...new Set(mark.items.map(idOf))];
    const files = marks.codeOf(member.folder, work)?.files ?? [];
    const comments = mark.comments
      .map((comment) =>
        placed(
          comment,
          files,
          items.find((id) => id === (comment.item && idOf(comment.item))),
        ),
      )
      .filter(({ text, item, at, lost }) => text || (item && (at ?? lost)));
    const id = this.add({
      kind: 'mark',
      ...this.over(mark, standing, rubric),
      student: member.student.id,
      step: rubric.id,
      work,
      items,
      comments,
    });
    const steps = attempt ? this.graded.marks().stepsOf(member, attempt) : [];
    return steps.flatMap((step) => step.marks).find((other) => other.id === id) as ShownMark;
  }

  /** False if there was no mark to take away. */
  remove(target: Target): boolean {
    const over = this.over(target, this.standingOf(target.student).standing, this.rubric(target.step));
    if (over.replaces.length > 0) this.add({ kind: 'removal', ...over });
    return over.replaces.length > 0;
  }

  /** Settles a step's marks: those of `keep` stay as they are, and the others go. */
  keep({ by, student, step }: Target, keep: string): void {
    const { member } = this.standingOf(student).standing;
    const all = this.graded.marks().entriesOn(member.student, this.rubric(step).id);
    const fitting = all.filter((mark) => mark.id === keep || mark.by.toLowerCase() === keep.toLowerCase());
    if (fitting.length !== 1) {
      const choices = all.map((mark) => `${mark.id} (by ${mark.by})`);
      throw new Refusal(
        all.length > 0 ? `Give one of this step's marks: ${listOf(choices, 'or')}.` : 'This step has no mark.',
        'keep',
      );
    }
    const replaces = all.filter((mark) => !fitting.includes(mark)).map(({ id }) => id);
    if (replaces.length > 0) this.add({ kind: 'removal', by: this.marker(by), replaces });
  }

  saveItem({ by, step, ...asked }: NewItem): Item {
    const rubric = this.rubric(step);
    const known = asked.id === undefined ? undefined : withId(rubric.items, asked.id);
    const text = asked.text?.replace(/\s+/g, ' ').trim() ?? known?.text;
    const points = asked.points ?? known?.points;
    if (!text || text.length > most.item)
      throw new Refusal(`An item needs a text of 1 to ${most.item} characters.`, 'text');
    if (points === undefined || !itemPoints.safeParse(points).success)
      throw new Refusal('An item needs its points, with at most two decimals, such as -3.', 'points');
    const id = known?.id ?? asked.id ?? newItemId(text, rubric.items);
    if (!itemId.safeParse(id).success) throw new Refusal('Give a short id with no spaces, such as names.', 'item');
    const inSpec = this.inSpec(rubric.id, id);
    // A field that stays as it is must not go against a change to it on another copy.
    const given = { text, points };
    const set = fields.filter(
      (field) =>
        asked[field] !== undefined &&
        (given[field] !== known?.[field] || known?.disputes?.some((other) => other.field === field)),
    );
    const marks = this.graded.marks();
    const isOfItem = (entry: { step: string; item: string }): boolean => entry.step === rubric.id && entry.item === id;
    const replaced = [
      ...set.flatMap((field) => inForceOn(field, marks.changes.filter(isOfItem), inSpec)),
      ...marks.ofKind('itemRemoval').filter(isOfItem),
    ];
    if (set.length > 0)
      this.add({
        kind: 'item',
        by: this.marker(by),
        replaces: replaced.map((entry) => entry.id),
        step: rubric.id,
        item: id,
        ...Object.fromEntries(set.map((field) => [field, given[field]])),
        spec: inSpec && specOf(inSpec),
      });
    return itemOf(this.rubric(rubric.id), id);
  }

  /** Takes an item that the spec lacks out of the rubric, and off every mark. Gives its id, and the students who had it. */
  removeItem({ by, step, id }: { by: string; step: string; id: string }): { id: string; students: string[] } {
    const rubric = this.rubric(step);
    const marksWith = (item: string): EntryOf<'mark'>[] =>
      this.graded
        .marks()
        .ofKind('mark')
        .filter((mark) => mark.step === rubric.id && mark.items.includes(item));
    const item = marksWith(id).length > 0 ? id : itemOf(rubric, id).id;
    if (this.inSpec(rubric.id, item))
      throw new Refusal(`The item ${item} is the spec's. Take it out there, and run "stepgrade grade" again.`, 'item');
    const marks = marksWith(item);
    const taken = { step: rubric.id, item, marks: marks.map((mark) => mark.id) };
    this.add({ kind: 'itemRemoval', by: this.marker(by), replaces: [], ...taken });
    return { id: item, students: [...new Set(marks.map(({ student }) => student))] };
  }

  /** With no markers, nobody has a share. */
  share({ by, hideNames, ...asked }: { by: string; markers: string[]; hideNames: boolean }): void {
    const names = asked.markers.map((name) => this.marker(name));
    const markers = [...new Map(names.map((name) => [name.toLowerCase(), name])).values()];
    const replaces = this.graded
      .marks()
      .ofKind('shares')
      .map(({ id }) => id);
    this.add({
      kind: 'shares',
      by: this.marker(by),
      replaces,
      markers,
      hideNames,
      students: shareOut(this.students(), markers),
    });
  }

  shares(): { markers: string[]; hideNames: boolean } | undefined {
    const shares = this.graded.marks().ofKind('shares').at(-1);
    return shares && (shares.markers.length > 0 || shares.hideNames)
      ? { markers: shares.markers, hideNames: shares.hideNames }
      : undefined;
  }

  /** The name as the folder has it, so that "Ana" and "ana" are one marker. */
  marker(typed: string): string {
    const name = markerName(typed);
    return (
      this.graded
        .marks()
        .markers()
        .find((other) => other.toLowerCase() === name.toLowerCase()) ?? name
    );
  }

  progress(): Progress {
    return progressOf(this.students(), this.rubrics(), this.graded.marks().markers());
  }

  unequal(): Unequal[] {
    return this.rubrics().flatMap(({ id }) => unequalIn(id, this.markedCode(id)));
  }

  /** The most used first. */
  usedComments(step: string): { text: string; item?: string | undefined; count: number }[] {
    const marks = this.graded
      .marks()
      .ofKind('mark')
      .filter((mark) => mark.step === step);
    const comments = marks.flatMap((mark) => mark.comments).filter(({ text }) => text);
    return [...groupBy(comments, ({ text }) => text)]
      .map(([text, all]) => ({ text, item: all.at(-1)?.item, count: all.length }))
      .sort((a, b) => b.count - a.count);
  }

  everSaidTo(student: string): string[] {
    return this.graded.marks().everSaidTo(this.standingOf(student).standing.member.student);
  }

  private inSpec(step: string, item: string): RubricItem | undefined {
    return this.graded.facts.outline.steps.find(({ id }) => id === step)?.rubric?.find(({ id }) => id === item);
  }

  private toMark(): Standing[] {
    return this.graded
      .standings()
      .filter(({ member, status, marks }) => marks.length > 0 && !member.student.group && status !== 'excused');
  }

  /** A mark that was made on other files says nothing of these. */
  private markedCode(step: string): MarkedCode[] {
    const { codeOf } = this.graded.marks();
    return this.toMark().flatMap(({ member, attempt, marks }) => {
      const mark = agreedMark(marks.find(({ id }) => id === step) ?? { marks: [] });
      const code = mark && !mark.isOfOtherWork && codeOf(member.folder, attempt?.work);
      return code ? { student: member.student.id, code, mark } : [];
    });
  }

  /** A member of a group stands for the group, whose work it is. */
  private standingOf(name: string): { standing: Standing; work: string } {
    const standings = this.graded.standings();
    const named = standingNamed(name, standings);
    const { group } = named.member.student;
    const standing = group ? standingNamed(group, standings) : named;
    const { member, attempt, marks } = standing;
    if (attempt && marks.length > 0) return { standing, work: attempt.work };
    this.rubric(this.rubrics()[0]?.id);
    const why = attempt ? 'work could not be graded' : 'work was not handed in';
    throw new Refusal(
      `${member.student.id}'s ${why}, so there is nothing to mark. To give a score: stepgrade adjust FOLDER ID --score POINTS`,
    );
  }

  private over(
    { by: typed, replaces = [] }: Target,
    { member }: Standing,
    { id: step }: Rubric,
  ): { by: string; replaces: string[] } {
    const by = this.marker(typed);
    const all = this.graded.marks().entriesOn(member.student, step);
    const isOwn = (other: string): boolean => other.toLowerCase() === by.toLowerCase();
    return { by, replaces: all.filter((mark) => isOwn(mark.by) || replaces.includes(mark.id)).map(({ id }) => id) };
  }

  private add(entry: Unstamped<Entry>): string {
    const id = randomBytes(6).toString('hex');
    this.graded.markFiles.add({ id, time: new Date().toISOString(), ...entry });
    return id;
  }
}

function itemOf({ id: step, items }: Rubric, id: string): Item {
  const item = withId(items, id);
  if (item) return item;
  const ids = items.map((other) => other.id);
  throw new Refusal(
    `Step ${step} has no item "${id}".${didYouMean(id, ids)}${ids.length > 0 ? ` Its items are ${listOf(ids)}.` : ''}`,
    'item',
  );
}

/** Two markers who add the same item on their own copies give it the same id. */
function newItemId(text: string, items: Item[]): string {
  const words = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const id = `${words.slice(0, 2).join('-') || 'item'}-${digest(text).slice(0, 4)}`;
  if (items.some((item) => item.id === id || item.text === text))
    throw new Refusal('The rubric has this item already.', 'text');
  return id;
}

/** The comment as it is stored, with the text of its line. */
function placed(
  { at, lost, code, ...comment }: PlacedComment,
  files: CodeFile[],
  item: string | undefined,
): PlacedComment {
  const text = comment.text
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  if (text.length > most.comment)
    throw new Refusal(`A comment may have at most ${most.comment} characters.`, 'comment');
  if (!at) return { text, item, ...(lost && { lost: { file: lost.file, line: lost.line }, code }) };
  const file = files.find(({ path }) => path === at.file.replace(/^\.\//, ''));
  const paths = files.map(({ path }) => path);
  if (!file)
    throw new Refusal(`This work has no file ${at.file}.${paths.length > 0 ? ` It has ${listOf(paths)}.` : ''}`, 'at');
  const lines = linesOf(file.text);
  if (lines[at.line - 1] === undefined) throw new Refusal(`${file.path} has ${plural(lines.length, 'line')}.`, 'at');
  return { text, item, at: { file: file.path, line: at.line }, code: lines[at.line - 1] };
}
