/** What all the markers' entries come to. The order of the files and the clocks of their machines decide no mark. */
import { sum } from '../../core/grade/score.js';
import { type Assignment, handSteps, type Step } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import { byName, listOf, plural } from '../../core/support/text.js';
import type { Attempt, Member } from '../folder/facts.js';
import { idsOf, type Student } from '../intake/layout.js';
import type { CodeReader } from './code.js';
import type { Entry, EntryOf } from './entries.js';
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

export class Marks {
  readonly rubrics: Rubric[];
  /** Those that nothing replaces, the earliest first. */
  private readonly current: Entry[];
  private readonly byStudent: Map<string, EntryOf<'mark'>[]>;

  constructor(
    outline: Pick<Assignment, 'steps'>,
    private readonly stored: { entries: Entry[]; damaged: string[] } = { entries: [], damaged: [] },
    readonly codeOf: CodeReader = () => undefined,
  ) {
    const replaced = new Set(stored.entries.flatMap(({ replaces }) => replaces));
    this.current = inTimeOrder(stored.entries.filter(({ id }) => !replaced.has(id)));
    this.byStudent = groupBy(this.ofKind('mark'), ({ student }) => student);
    this.rubrics = handSteps(outline).map((step) => ({
      id: step.id,
      title: step.title,
      points: step.points,
      items: this.itemsOf(step),
    }));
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
      return { ...step, score: agreed?.score ?? null, marks, items: itemsIn(agreed?.items ?? []) };
    });
  }

  /** What the instructor should look at in one student's marks. */
  flagsOn({ id, marks, score }: MarkedStep): string[] {
    const known = this.rubrics.find((rubric) => rubric.id === id)?.items.map((item) => item.id) ?? [];
    const flags = marks.flatMap(({ by, items, comments, isOfOtherWork }) => {
      const lost = comments.filter((comment) => comment.lost).length;
      const unfollowed =
        lost > 0 ? `, and ${plural(lost, 'comment')} could not follow ${lost > 1 ? 'their lines' : 'its line'}` : '';
      return [
        ...(isOfOtherWork ? [`the files have changed since ${by} marked step ${id}${unfollowed}`] : []),
        ...items
          .filter((item) => !known.includes(item))
          .map(
            (item) =>
              `step ${id} is marked with the item ${item}, which is not in its rubric, and so counts for nothing`,
          ),
      ];
    });
    if (marks.length < 2) return flags;
    const each = marks.map(
      ({ by, items, score: own }) => `${by} gives ${own}${items.length > 0 ? ` (${items.join(', ')})` : ''}`,
    );
    const verdict = agreedMark({ marks }) ? 'agree' : score === null ? 'differ, so it has no score' : 'differ';
    return [
      `step ${id} has ${marks.length} marks that ${verdict}: ${listOf(each)}; settle them with "stepgrade mark --keep"`,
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
    const changes = groupBy(this.ofKind('item'), ({ step, item }) => `item ${item} of step ${step}`);
    return [
      ...this.stored.damaged.map(
        (place) =>
          `${place} is damaged, so a mark may be missing or out of date; copy that marker's file again, or delete the line`,
      ),
      ...[...strays].map(
        ([step, { length }]) =>
          `step ${step} has ${plural(length, 'mark')}, but the assignment has no rubric with that id`,
      ),
      ...[...new Set(marks.map(({ student }) => student))]
        .filter((id) => !ids.has(id))
        .map((id) => `${id}: not found, so their marks have no effect`),
      ...[...changes]
        .filter(([, all]) => new Set(all.map(({ text, points }) => `${points} ${text}`)).size > 1)
        .map(
          ([name, all]) =>
            `${name} was set on two copies, and the later counts until it is set again: ${listOf(all.map(({ by, text, points }) => `${by} has "${text}" at ${points}`))}`,
        ),
    ];
  }

  private itemsOf({ id: step, rubric = [] }: Step): Item[] {
    const changes = new Map(
      this.ofKind('item').flatMap((entry) => (entry.step === step ? [[entry.item, entry] as const] : [])),
    );
    const fromSpec = rubric.map(({ id, text, points }): Item => {
      const change = changes.get(id);
      return {
        id,
        text: change?.over?.text === text ? change.text : text,
        points: change?.over?.points === points ? change.points : points,
      };
    });
    // Each keeps the place, and so the key, that it got when it was added.
    const made = inTimeOrder(
      this.stored.entries.filter(
        (entry): entry is EntryOf<'item'> => entry.kind === 'item' && entry.step === step && !entry.over,
      ),
    );
    const added = [...groupBy(made, ({ item }) => item)].flatMap(([id, [first]]): Item | [] => {
      const { text, points, over } = changes.get(id) ?? (first as EntryOf<'item'>);
      return over || rubric.some((item) => item.id === id) ? [] : { id, text, points, addedBy: first?.by };
    });
    return [...fromSpec, ...added];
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
