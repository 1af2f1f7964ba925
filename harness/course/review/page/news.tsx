/** What became of the decisions that were made on this page. */
import type { JSX } from 'preact';
import type { ClassView } from '../shapes.js';
import { movesInBrief } from './dialog.js';
import { type Form, problemText, undoForm } from './forms.js';
import type { Save, Saves } from './saves.js';
import { useReview } from './state.js';

const subjectOf = ({ form: { title, about } }: Save): string => (about ? `${title} (${about})` : title);

export function newsOf(saves: Save[]): string {
  if (saves.some(({ pending }) => pending > 0)) return 'Saving…';
  const last = saves.at(-1);
  if (last?.isCancelled) return `Cancelled: ${subjectOf(last)}.`;
  if (!last?.saved) return '';
  const { student, text, isRepeat, remarks } = last.saved;
  const what = student ? `${student}: ${text}` : text;
  if (isRepeat) return `Already saved: ${what}`;
  return [last.form.undo ? 'Undone:' : 'Saved:', what, `(It moved ${movesInBrief(last.saved)}.)`, ...remarks].join(' ');
}

/** Another tab's decision is not this one's to take back with a key. */
export function undoOfLast(saves: Save[], { decisions }: ClassView): Form | undefined {
  const undoing = saves.filter(({ pending }) => pending > 0).map(({ form }) => form.undo?.());
  for (const save of saves.filter(({ form, isCancelled }) => !form.undo && !isCancelled).toReversed()) {
    const { pending, saved } = save;
    if (saved && (saved.isRepeat || undoing.includes(saved.id))) continue;
    if (pending > 0)
      return {
        ...undoForm({ id: '', text: subjectOf(save) }),
        undo: () => (save.saved?.isRepeat ? undefined : save.saved?.id),
      };
    const decision = decisions.find(({ id }) => id === saved?.id);
    if (decision) return undoForm(decision);
  }
  return undefined;
}

/** Those that failed after their dialog was left stay in sight until they are dealt with. */
export function Failures({ saves, except }: { saves: Saves; except: Save | undefined }): JSX.Element[] {
  const { propose } = useReview();
  return saves.all.flatMap((save, index) => {
    const { form, draft, problem, saved, isCancelled } = save;
    if (!problem || isCancelled || save === except) return [];
    const edit = (): void => {
      saves.forget(save);
      propose({ ...form, draft });
    };
    return (
      <p key={index} class="problem" role="alert">
        {saved ? 'Not cancelled' : 'Not saved'}: {subjectOf(save)}. {problemText(form, problem)}{' '}
        {!saved && (
          <button type="button" onClick={edit}>
            Edit…
          </button>
        )}{' '}
        <button type="button" onClick={() => saves.forget(save)}>
          Dismiss
        </button>
      </p>
    );
  });
}
