import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { At, CommentView } from '../../marking/shapes.js';
import { useMarking } from './context.js';

export interface Draft {
  step: string;
  text: string;
  cursor: At;
  replaces?: CommentView | undefined;
}

interface Props {
  draft: Draft;
  onInput(draft: Draft): void;
  onSave(draft: Draft): void;
  onCancel(): void;
}

const mostPhrases = 4;

/** Where a comment is written, above the earlier ones that have its words. */
export function CommentBox({ draft, onInput, onSave, onCancel }: Props): JSX.Element {
  const { view, desk } = useMarking();
  const { line } = draft.cursor;
  const form = useRef<HTMLFormElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), [draft]);

  const own = desk.changes.flatMap(({ edit }) => edit?.add ?? []).flatMap(({ text }) => text || []);
  const words = draft.text.toLowerCase().split(/\s+/);
  const phrases = [...new Set([...view.phrases, ...own])]
    .filter((phrase) => phrase !== draft.text && words.every((word) => phrase.toLowerCase().includes(word)))
    .slice(0, mostPhrases);

  const press = (event: KeyboardEvent): void => {
    const { key, target, ctrlKey, metaKey, isComposing } = event;
    const stops = [...(form.current?.querySelectorAll<HTMLElement>('textarea, .phrases button') ?? [])];
    const index = stops.indexOf(target as HTMLElement);
    const isOnLastLine = !draft.text.includes('\n', box.current?.selectionEnd);
    if (isComposing) return;
    if (key === 'Escape') onCancel();
    else if (key === 'Enter' && (ctrlKey || metaKey)) onSave(draft);
    else if (key === 'ArrowDown' && stops[index + 1] && (index > 0 || isOnLastLine)) stops[index + 1]?.focus();
    else if (key === 'ArrowUp' && index > 0) stops[index - 1]?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onSave(draft);
  };
  return (
    <form class="comment-box typing" ref={form} onSubmit={submit} onKeyDown={press}>
      <label for="comment">
        <b>Comment on {line ? `line ${line}` : 'the whole work'}</b> <small>in Markdown</small>
      </label>
      <textarea
        id="comment"
        ref={box}
        rows={3}
        maxLength={10_000}
        value={draft.text}
        onInput={({ currentTarget }) => onInput({ ...draft, text: currentTarget.value })}
      />
      <div class="strip">
        <button type="submit" class="primary">
          Save <kbd>Ctrl Enter</kbd>
        </button>
        <button type="button" onClick={onCancel}>
          Cancel <kbd>Esc</kbd>
        </button>
        {phrases.length > 0 && (
          <small>
            <kbd>↓</kbd> to use one again:
          </small>
        )}
      </div>
      <div class="phrases">
        {phrases.map((text) => (
          <button key={text} type="button" title={text} onClick={() => onInput({ ...draft, text })}>
            {text}
          </button>
        ))}
      </div>
    </form>
  );
}
