import type { JSX } from 'preact';
import type { CommentView, ItemView } from '../../marking/shapes.js';

interface Props {
  comment: CommentView;
  item: ItemView | undefined;
  /** Said where there are several. */
  step?: string | undefined;
  onChange(): void;
  onRemove(): void;
}

export function Comment({ comment: { text, html, lostFrom }, item, step, onChange, onRemove }: Props): JSX.Element {
  const isLost = lostFrom !== undefined;
  return (
    <div class={isLost ? 'comment lost' : 'comment'}>
      <div>
        {isLost && (
          <small>
            The new work does not have its line: <code>{lostFrom}</code>
          </small>
        )}
        {item && (
          <p>
            <b>{item.text}</b>
          </p>
        )}
        {html ? <div dangerouslySetInnerHTML={{ __html: html }} /> : <p class="typed">{text}</p>}
      </div>
      {step && <small>{step}</small>}
      <button type="button" class="quiet" onClick={onChange}>
        {isLost ? 'Place' : 'Edit'}
      </button>
      <button type="button" class="quiet" onClick={onRemove}>
        Remove
      </button>
    </div>
  );
}
