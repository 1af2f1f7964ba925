/** What an edit does to a mark. The page shows it at once, and the server then does the same on disk. */
import type { CommentView, Edit, MarkView } from './shapes.js';

export const isSameComment = (a: CommentView, b: CommentView): boolean =>
  a.text === b.text && a.item === b.item && a.at?.file === b.at?.file && a.at?.line === b.at?.line;

export function edited(mark: MarkView | null, edit: Edit, by: string): MarkView | null {
  if (edit.unmarks) return null;
  const { items = {}, add = [], remove = [] } = edit;
  const applies = new Map([...(mark?.items ?? []).map((id) => [id, true] as const), ...Object.entries(items)]);
  const kept = (mark?.comments ?? []).filter((comment) => !remove.some((other) => isSameComment(comment, other)));
  const added = add.filter((comment) => !kept.some((other) => isSameComment(comment, other)));
  // An item that is taken off leaves its lines, and any words on them stay.
  const comments = [...kept, ...added].flatMap((comment) =>
    !comment.item || applies.get(comment.item) ? comment : comment.text ? { ...comment, item: undefined } : [],
  );
  return { by, items: [...applies].flatMap(([id, isOn]) => (isOn ? [id] : [])), comments };
}

/** The edit that turns one mark into another. */
export function editBetween(from: MarkView | null, to: MarkView | null): Edit {
  if (!to) return { unmarks: true };
  const items = [...(from?.items ?? []), ...to.items].map((id) => [id, to.items.includes(id)]);
  const lacking = (a: MarkView | null, b: MarkView | null): CommentView[] =>
    (a?.comments ?? []).filter((comment) => !b?.comments?.some((other) => isSameComment(comment, other)));
  return { items: Object.fromEntries(items), add: lacking(to, from), remove: lacking(from, to) };
}
