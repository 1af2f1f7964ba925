import type { JSX } from 'preact';
import { clip, plural } from '../../../../core/support/text.js';
import { editBetween, isSameComment } from '../../marking/edit.js';
import type { Edit, MarkView, OfferView, RubricView, StepView } from '../../marking/shapes.js';
import { linkTo } from '../state.js';
import { placeOf } from './context.js';
import type { Plan } from './desk.js';
import { itemsInWords } from './points.js';

interface Props {
  step: RubricView;
  details: StepView;
  mark: MarkView | null;
  hasKeys: boolean;
  edit(edit: Edit): void;
}

/** The marks of a whole equal program replace the items. Those of a function add to them. */
function editFor({ name, mark: offered }: OfferView, mark: MarkView | null): Edit {
  const { items } = editBetween(name ? null : mark, offered);
  return { items, add: offered.comments };
}

function isOpen(offer: OfferView, mark: MarkView | null): boolean {
  const { items = {} } = editFor(offer, mark);
  return (
    !mark ||
    Object.entries(items).some(([id, isOn]) => mark.items.includes(id) !== isOn) ||
    (offer.mark.comments ?? []).some((comment) => !mark.comments?.some((other) => isSameComment(comment, other)))
  );
}

export const takeOffer: Plan = ({ offers }, mark) => {
  const offer = offers.find((other) => isOpen(other, mark));
  return offer && editFor(offer, mark);
};

/** What the marker should know before marking a step: new work, a second mark, and marks on the same code. */
export function Notices({ step, details, mark, hasKeys, edit }: Props): JSX.Element {
  const inWords = ({ items, comments = [] }: MarkView): string =>
    [itemsInWords(step, items), ...comments.flatMap(({ text }) => (text ? `“${clip(text, 80)}”` : []))].join(', ');
  const keep = (
    <button type="button" onClick={() => edit({ settles: true })}>
      Keep the mark below {hasKeys && <kbd>y</kbd>}
    </button>
  );
  return (
    <>
      {details.isOfOtherWork && (
        <div class="notice">
          <p>
            <b>New work.</b> It came after this mark, which still counts.
          </p>
          {details.rivals.length === 0 && keep}
        </div>
      )}
      {details.rivals.map((rival) => (
        <div key={rival.by} class="notice">
          <p>
            <b>Two marks.</b> Choose one. Below is that of {mark?.by}, and {rival.by} gave: {inWords(rival)}.
          </p>
          {keep}
          <button type="button" onClick={() => edit({ ...editBetween(mark, rival), settles: true })}>
            Use that of {rival.by}
          </button>
        </div>
      ))}
      {details.offers
        .filter((offer) => isOpen(offer, mark))
        .map((offer, index) => (
          <div key={index} class="notice offer">
            <p>
              <b>The same code{offer.name && ` in ${offer.name}`}</b> as{' '}
              <a href={linkTo(placeOf(offer.students[0] ?? '', step.id))}>{offer.students[0]}</a>
              {offer.students.length > 1 && ` and ${plural(offer.students.length - 1, 'other')}`}, where {offer.mark.by}{' '}
              gave: {inWords(offer.mark)}
            </p>
            <button type="button" onClick={() => edit(editFor(offer, mark))}>
              Give the same {hasKeys && index === 0 && <kbd>s</kbd>}
            </button>
            <small>Names and layout aside.</small>
          </div>
        ))}
    </>
  );
}
