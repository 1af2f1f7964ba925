/** What all the markers' entries come to. The order of the files and the clocks of their machines decide no mark. */
import { sum } from '../../core/grade/score.js';
import { type Assignment, handSteps } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import { byName, listOf, plural } from '../../core/support/text.js';
import type { Attempt, Member } from '../folder/facts.js';
import { idsOf, type Student } from '../intake/layout.js';
import type { CodeReader } from './code.js';
import type { Entry, EntryOf } from './entries.js';
import { flagOnItem, isDisputed, itemsOf, withoutRemoved } from './items.js';
import { follow, linesOf } from './lines.js';
import type { Item, MarkedStep, PlacedComment, Rubric, ShownMark } from './shapes.js';

/** A group's marks are its members' too. */
const markedAs = (student: Student): string[] => (student.group ? [student.group] : idsOf(student));

export const sameItems = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((id) => b.includes(id));

/** The mark that counts: the only one, or any of several that agree. */
export function agreedMark({ marks }: Pick<MarkedStep, 'marks'>): ShownMark | undefined {
  const [first] = marks;
  return first && marks.every(({ items }) => sameItems(items, first.items)) ? first : undefined;
}

/** For a step with no score. */
export function whyUnmarked({ id, marks, items }: MarkedStep): string {
  const disputed = items.find(isDisputed);
  if (disputed) return `Step ${id} has the item ${disputed.id}, which was set otherwise on two copies.`;
  return marks.length > 0 ? `Step ${id} has marks that differ.` : `Step ${id} is not marked yet.`;
}

export class Marks {
  readonly rubrics: Rubric[];
  /** Every change to an item, the earliest first. */
  readonly changes: EntryOf<'item'>[];
  /** Those that nothing replaces, the earliest first. */
  private readonly current: Entry[];
  private readonly byStudent: Map<string, EntryOf<'mark'>[]>;

  constructor(
    outline: Pick<Assignment, 'steps'>,
    private readonly stored: { entries: Entry[]; damaged: string[] } = { entries: [], damaged: [] },
    readonly codeOf: CodeReader = () => undefined,
  ) {
    const replaced = new Set(stored.entries.flatMap(({ replaces }) => replaces));
    const removals = stored.entries.filter((entry) => entry.kind === 'itemRemoval');
    this.current = inTimeOrder(stored.entries.filter(({ id }) => !replaced.has(id))).map((entry) =>
      entry.kind === 'mark' ? withoutRemoved(entry, removals) : entry,
    );
    this.byStudent = groupBy(this.ofKind('mark'), ({ student }) => student);
    this.changes = inTimeOrder(stored.entries.filter((entry) => entry.kind === 'item'));
    this.rubrics = handSteps(outline).map((step) => {
      const own = <T extends { step: string }>(entries: T[]): T[] => entries.filter((entry) => entry.step === step.id);
      const items = itemsOf(step, own(this.changes), own(this.ofKind('itemRemoval')), own(this.ofKind('mark')));
      return { id: step.id, title: step.title, points: step.points, items };
    });
  }

  /** A line cannot be read, so any mark may be out of date. */
  get isDamaged(): boolean {
    return this.stored.damaged.length > 0;
  }

  ofKind<Kind extends Entry['kind']>(kind: Kind): EntryOf<Kind>[] {
    return this.current.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
  }

  /** All who have marked, or been given a share. */
  markers(): string[] {
    const shared = this.ofKind('shares').at(-1)?.markers ?? [];
    return [...new Set([...shared, ...this.ofKind('mark').map(({ by }) => by)])].sort(byName);
  }

  entriesOn(student: Student, step: string): EntryOf<'mark'>[] {
    return markedAs(student)
      .flatMap((id) => this.byStudent.get(id) ?? [])
      .filter((mark) => mark.step === step);
  }

  /** Every comment that this student has had, the latest first. */
  everSaidTo(student: Student): string[] {
    const ids = markedAs(student);
    const marks = this.stored.entries.filter((entry) => entry.kind === 'mark');
    return inTimeOrder(marks.filter((mark) => ids.includes(mark.student)))
      .reverse()
      .flatMap(({ comments }) => comments.map(({ text }) => text));
  }

  /** Whether both have the same marks for this student. */
  agreesOn(student: Student, other: Marks): boolean {
    const [own, theirs] = [this, other].map(({ byStudent }) =>
      JSON.stringify(markedAs(student).map((id) => byStudent.get(id))),
    );
    return own === theirs;
  }

  stepsOf(member: Member, attempt: Attempt): MarkedStep[] {
    return this.rubrics.map(({ items, ...step }) => {
      const itemsIn = (ids: string[]): Item[] => items.filter(({ id }) => ids.includes(id));
      const marks = this.entriesOn(member.student, step.id).map((mark): ShownMark => {
        const { id, by, time, work, comments } = mark;
        const isOfOtherWork = work !== attempt.work;
        const total = sum([step.points, ...itemsIn(mark.items).map(({ points }) => points)]);
        return {
          ...{ id, by, time, isOfOtherWork },
          items: mark.items,
          comments: isOfOtherWork
            ? comments.map((comment) => this.moved(comment, member, work, attempt.work))
            : comments,
          score: Math.max(0, Math.min(step.points, total)),
        };
      });
      const agreed = agreedMark({ marks });
      const counted = itemsIn(agreed?.items ?? []);
      return { ...step, score: agreed && !counted.some(isDisputed) ? agreed.score : null, marks, items: counted };
    });
  }

  /** Its mark counts, but was made on other files, or has an item that the rubric lacks. */
  isProvisional({ id, marks }: MarkedStep): boolean {
    return marks.some(({ isOfOtherWork, items }) => isOfOtherWork || this.lacking(id, items).length > 0);
  }

  /** What the instructor should look at in one student's marks. */
  flagsOn({ id, marks, score, items: counted }: MarkedStep): string[] {
    const flags = marks.flatMap(({ by, items, comments, isOfOtherWork }) => {
      const lost = comments.filter((comment) => comment.lost).length;
      const unfollowed =
        lost > 0 ? `, and ${plural(lost, 'comment')} could not follow ${lost > 1 ? 'their lines' : 'its line'}` : '';
      return [
        ...(isOfOtherWork ? [`the files have changed since ${by} marked step ${id}${unfollowed}`] : []),
        ...this.lacking(id, items).map(
          (item) =>
            `step ${id} is marked with the item ${item}, which is not in its rubric, and so counts for nothing; if that is right: stepgrade mark FOLDER --as NAME --step ${id} --item ${item} --remove`,
        ),
      ];
    });
    for (const item of score === null ? counted.filter(isDisputed) : [])
      flags.push(
        `step ${id} has no score until the item ${item.id}, which ${listOf(marks.map(({ by }) => by))} gave, is settled`,
      );
    if (marks.length < 2) return flags;
    const each = marks.map(
      ({ by, items, score: own }) => `${by} gives ${own}${items.length > 0 ? ` (${items.join(', ')})` : ''}`,
    );
    const verdict = agreedMark({ marks }) ? 'agree' : score === null ? 'differ, so it has no score' : 'differ';
    return [
      `step ${id} has ${marks.length} marks that ${verdict}: ${listOf(each)}; settle it with: stepgrade mark FOLDER ID --step ${id} --as NAME --keep MARKER`,
      ...flags,
    ];
  }

  /** What the instructor should look at that is about none of these students. */
  flagsBeyond(rows: { student: Student; status: string }[]): string[] {
    const ids = new Set(rows.flatMap(({ student }) => idsOf(student)));
    // A mark under an old id matters only while it may be the one that somebody lacks.
    const marks = rows.some(({ status }) => status === 'unmarked') ? this.ofKind('mark') : [];
    const strays = groupBy(
      marks.filter(({ step }) => !this.rubrics.some(({ id }) => id === step)),
      ({ step }) => step,
    );
    return [
      ...this.stored.damaged.map(
        (place) =>
          `${place} is damaged or from a newer stepgrade, so a mark may be missing or out of date; copy that marker's file again, or delete what is damaged`,
      ),
      ...[...strays].map(
        ([step, { length }]) =>
          `step ${step} has ${plural(length, 'mark')}, but the assignment has no rubric with that id`,
      ),
      ...[...new Set(marks.map(({ student }) => student))]
        .filter((id) => !ids.has(id))
        .map((id) => `${id}: not found, so their marks have no effect`),
      ...this.rubrics.flatMap(({ id, items }) => items.flatMap((item) => flagOnItem(id, item))),
    ];
  }

  private lacking(step: string, items: string[]): string[] {
    const known = this.rubrics.find(({ id }) => id === step)?.items ?? [];
    return items.filter((item) => !known.some(({ id }) => id === item));
  }

  private moved(comment: PlacedComment, { folder }: Member, from: string, to: string): PlacedComment {
    const { at, ...rest } = comment;
    if (!at) return comment;
    const [before = [], after = []] = [from, to].map((work) => this.codeOf(folder, work)?.files);
    const now = follow(at, before, after);
    if (!now) return { ...rest, lost: at };
    return { ...rest, at: now, code: linesOf(after.find(({ path }) => path === now.file)?.text ?? '')[now.line - 1] };
  }
}

const inTimeOrder = <T extends Entry>(entries: T[]): T[] =>
  entries.toSorted((a, b) => (a.time + a.id < b.time + b.id ? -1 : 1));
