/** A step's items: the spec's and the markers', with the changes that are in force. Text and points change apart. */
import type { Assignment, RubricItem, Step } from '../../core/model/assignment.js';
import { groupBy } from '../../core/support/lists.js';
import { listOf } from '../../core/support/text.js';
import type { EntryOf } from './entries.js';
import type { Item } from './shapes.js';

type Change = EntryOf<'item'>;
type Removal = EntryOf<'itemRemoval'>;
type Mark = EntryOf<'mark'>;
export const fields = ['text', 'points'] as const;
type Field = (typeof fields)[number];

/** An item in a grade folder's outline, with how often the spec has changed each field. */
type Counted = RubricItem & { revisions?: Record<Field, number> };

const revisionsOf = ({ revisions }: Counted): Record<Field, number> => revisions ?? { text: 0, points: 0 };

/** What a marker's change keeps of the spec's item. */
export const specOf = (item: RubricItem): NonNullable<Change['spec']> => ({
  text: item.text,
  points: item.points,
  revisions: revisionsOf(item),
});

/** A marker's change is to one revision, so it does not come back when the spec returns to an old value. */
export function withRevisions(outline: Assignment, before: Assignment | undefined): Assignment {
  const counted = (step: string, item: RubricItem): Counted => {
    const old = before?.steps.find(({ id }) => id === step)?.rubric?.find(({ id }) => id === item.id) ?? item;
    const count = (field: Field): number => revisionsOf(old)[field] + Number(old[field] !== item[field]);
    return { ...item, revisions: { text: count('text'), points: count('points') } };
  };
  const steps = outline.steps.map((step) =>
    step.rubric ? { ...step, rubric: step.rubric.map((item) => counted(step.id, item)) } : step,
  );
  return { ...outline, steps };
}

/** Of one item's changes, those that give this field its value. */
export function inForceOn(field: Field, changes: Change[], inSpec: RubricItem | undefined): Change[] {
  const setting = changes.filter((change) => change[field] !== undefined);
  const replaced = new Set(setting.flatMap(({ replaces }) => replaces));
  // A folder that is graded afresh counts from 0 again, so the count alone does not tell.
  const isOverSpec = ({ spec }: Change): boolean =>
    spec && inSpec
      ? spec[field] === inSpec[field] && spec.revisions[field] >= revisionsOf(inSpec)[field]
      : !spec && !inSpec;
  return setting.filter((change) => !replaced.has(change.id) && isOverSpec(change));
}

/** The mark without the items that were taken off it. Any words at their lines stay. */
export function withoutRemoved(mark: Mark, removals: Removal[]): Mark {
  const gone = removals.flatMap(({ item, marks }) => (marks.includes(mark.id) ? item : []));
  return {
    ...mark,
    items: mark.items.filter((id) => !gone.includes(id)),
    comments: mark.comments.flatMap((comment) =>
      !comment.item || !gone.includes(comment.item) ? comment : comment.text ? { ...comment, item: undefined } : [],
    ),
  };
}

/**
 * `all` are the step's changes, the earliest first. So each added item keeps its place, and its key.
 * An item that one copy removed while another gave it to someone is in dispute.
 */
export function itemsOf({ rubric = [] }: Step, all: Change[], removals: Removal[], marks: Mark[]): Item[] {
  const byItem = groupBy(all, ({ item }) => item);
  return [...new Set([...rubric.map(({ id }) => id), ...byItem.keys()])].flatMap((id): Item | [] => {
    const [inSpec, changes] = [rubric.find((item) => item.id === id), byItem.get(id) ?? []];
    const [text, points] = [
      inForceOn('text', changes, inSpec).at(-1)?.text ?? inSpec?.text,
      inForceOn('points', changes, inSpec).at(-1)?.points ?? inSpec?.points,
    ];
    if (text === undefined || points === undefined) return [];
    const removers = inSpec ? [] : removals.filter(({ item }) => item === id);
    if (removers.length > 0 && !marks.some(({ items }) => items.includes(id))) return [];
    const disputes = fields.flatMap((field) => {
      const values = [
        ...inForceOn(field, changes, inSpec).map((change) => ({ field, by: change.by, value: change[field] ?? '' })),
        ...(field === 'points' ? removers : []).map(({ by }) => ({ field, by, value: null })),
      ];
      return new Set(values.map(({ value }) => value)).size > 1 ? values : [];
    });
    return { id, text, points, ...(!inSpec && { addedBy: changes[0]?.by }), ...(disputes.length > 0 && { disputes }) };
  });
}

/** It was set otherwise on two copies. They may even mean two items, so no score can rest on it. */
export const isDisputed = ({ disputes }: Item): boolean => disputes !== undefined;

export const disputeInWords = ({ disputes = [] }: Item): string =>
  listOf(
    disputes.map(({ by, value }) => `${by} ${value === null ? 'removed it' : `gave it ${JSON.stringify(value)}`}`),
  );

export function flagOnItem(step: string, item: Item): string[] {
  const { id, disputes } = item;
  if (!disputes) return [];
  const flags = [...new Set(disputes.map(({ field }) => `--${field} ${field.toUpperCase()}`))].join(' ');
  return [
    `item ${id} of step ${step} was set on two copies: ${disputeInWords(item)}. Settle it with: stepgrade mark FOLDER --as NAME --step ${step} --item ${id} ${flags}`,
  ];
}
