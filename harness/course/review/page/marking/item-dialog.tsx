import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { plural } from '../../../../core/support/text.js';
import type { ItemView, RubricView } from '../../marking/shapes.js';
import { useMarking } from './context.js';

interface Props {
  step: RubricView;
  /** Empty for a new one. */
  item: Partial<ItemView>;
  onSave(item: ItemView): void;
  onRemove(): void;
  onClose(): void;
}

/** Two markers may add items at once, even on copies, and must not give them one id. */
function idFor(text: string): string {
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? ['item'];
  return [...words.slice(0, 2), crypto.randomUUID().slice(0, 4)].join('-');
}

export function ItemDialog({ step, item, onSave, onRemove, onClose }: Props): JSX.Element {
  const { view, desk } = useMarking();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const uses = view.works.filter(({ id }) => desk.markOf(id, step.id)?.items.includes(item.id ?? '')).length;
  const title = item.id ? 'Change this item' : 'Add an item';
  const close = (): void => {
    dialog.current?.close();
    onClose();
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    const text = String(fields.get('text')).trim();
    // People write a deduction both as 2 and as -2.
    const size = Math.abs(Number(fields.get('points')));
    const points = fields.has('gives') ? size : -size;
    onSave({ id: item.id ?? idFor(text), text, points, isAdded: item.isAdded ?? true });
    close();
  };
  const remove = (): void => {
    onRemove();
    close();
  };
  return (
    <dialog ref={dialog} aria-label={title} onCancel={close}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        <p class="about">
          {item.id
            ? `The change reaches everyone who has it: ${plural(uses, 'student')} so far.`
            : `Every marker gets it for “${step.title}”, and it applies to this student.`}
        </p>
        <label class="field">
          What students read
          <input name="text" defaultValue={item.text} required maxLength={300} pattern=".*\S.*" autocomplete="off" />
        </label>
        <label class="field">
          Points that it takes off
          <input name="points" type="number" step="0.01" defaultValue={String(Math.abs(item.points ?? 1))} required />
        </label>
        <label>
          <input name="gives" type="checkbox" defaultChecked={(item.points ?? 0) > 0} /> It gives them back instead
        </label>
        <footer>
          <button type="submit" class="primary">
            Save
          </button>
          <button type="button" onClick={close}>
            Cancel
          </button>
          {item.isAdded && (
            <button type="button" onClick={remove}>
              Remove for everyone
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
