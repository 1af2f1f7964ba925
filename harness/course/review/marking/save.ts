import { UsageError } from '../../../core/support/errors.js';
import type { Marking } from '../../marking/marking.js';
import type { PlacedComment } from '../../marking/shapes.js';
import { edited } from './edit.js';
import { uncovered } from './hiding.js';
import type { CommentView, MarkRequest } from './shapes.js';
import type { Sight } from './sight.js';
import { commentView, leadingMark } from './views.js';

/** Makes an edit to the mark that the page showed. It returns once the mark is on disk. */
export function saveEdit(
  marking: Marking,
  sight: Sight,
  { student: shown, step, work, seen, edit }: MarkRequest,
): void {
  const [by, student] = [sight.marker, sight.real(shown)];
  const { work: current, files, steps } = marking.work(student);
  const marked = steps.find(({ id }) => id === step);
  if (!marked) throw new UsageError(`Step ${step} is no longer marked by hand.`);
  // A mark that another marker made meanwhile is neither built on nor replaced: the two are then listed.
  const known = marked.marks.filter((mark) => mark.by === by || seen.includes(mark.id));
  const base = leadingMark(known.length > 0 || seen.length === 0 ? { ...marked, marks: known } : marked, by);
  const hider = sight.hider(student);
  // What is kept is saved as it was, and not as it is shown with names hidden.
  const before = base?.comments.map((stored) => ({ ...commentView(stored, files, hider), stored }));
  const after = edited(base ? { by, items: base.items, comments: before } : null, edit, by);
  // Lines of the work that was shown mean nothing in that which has come since.
  if (current !== work && after?.comments?.some(({ at }) => at))
    throw new UsageError('New work has just come from this student. Make the change again on that.');
  const said = sight.hidesNames ? marking.everSaidTo(student) : [];
  // A comment that is put back, or made from the one that it replaces, has the names that were covered in that.
  const withNames = (typed: string): string => {
    for (const from of [typed, ...(edit.remove ?? []).map(({ text }) => text)]) {
      const stored = said.find((text) => hider.text(text) === from);
      if (stored) return uncovered(typed, from, stored);
    }
    return typed;
  };
  const asStored = ({ text, item, at, stored }: CommentView & { stored?: PlacedComment }): PlacedComment =>
    stored
      ? { ...stored, item }
      : { text: withNames(text), item, at: at && { file: files[at.file]?.path ?? '', line: at.line } };
  const about = { by, student, step, replaces: known.map(({ id }) => id) };
  if (after) marking.save({ ...about, work, items: after.items, comments: after.comments?.map(asStored) ?? [] });
  else marking.remove(about);
}
