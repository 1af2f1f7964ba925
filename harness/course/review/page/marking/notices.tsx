import type { JSX } from 'preact';
import { plural } from '../../../../core/support/text.js';
import { editBetween, isSameComment } from '../../marking/edit.js';
import type { At, Edit, MarkView, OfferView, RubricView, StepView } from '../../marking/shapes.js';
import { linkTo } from '../state.js';
import { placeOf, useMarking } from './context.js';
import type { Plan } from './desk.js';
import { itemsInWords } from './points.js';
import { LineButton } from './results.js';

interface Props {
  step: RubricView;
  details: StepView;
  mark: MarkView | null;
  hasKeys: boolean;
  edit(edit: Edit): void;
  onMove(to: At): void;
}

/** The others come as these are taken, so that the items stay in sight. */
const mostOffers = 2;

/** The marks of a whole equal program replace the items. Those of a function add to them. */
function editFor({ name, mark: offered }: OfferView, mark: MarkView | null): Edit {
  const { items } = editBetween(name ? null : mark, offered);
  return { items, add: offered.comments };
}

/** Those that would change the mark. Two marks are to be settled first. */
function openOffers({ offers, rivals }: StepView, mark: MarkView | null): OfferView[] {
  if (!mark || rivals.length > 0) return mark ? [] : offers;
  return offers.filter((offer) => {
    const { items = {}, add = [] } = editFor(offer, mark);
    return (
      Object.entries(items).some(([id, isOn]) => mark.items.includes(id) !== isOn) ||
      add.some((comment) => comment.text && !mark.comments?.some((other) => isSameComment(comment, other)))
    );
  });
}

export const takeOffer: Plan = (details, mark) => {
  const [offer] = openOffers(details, mark);
  return offer && editFor(offer, mark);
};

/** What the marker should know before marking a step: whose mark it has, new work, and marks on the same code. */
export function Notices({ step, details, mark, hasKeys, edit, onMove }: Props): JSX.Element {
  const { marker } = useMarking().view;
  const { rivals, isOfOtherWork } = details;
  const given = ({ by, items, comments = [] }: MarkView, isWhole = true): JSX.Element => (
    <div class="gave">
      <p>{isWhole || items.length > 0 ? `${by} gave: ${itemsInWords(step, items)}` : `${by} wrote:`}</p>
      {comments.map(({ html }, index) => html && <blockquote key={index} dangerouslySetInnerHTML={{ __html: html }} />)}
    </div>
  );
  const keep = (label: string): JSX.Element => (
    <button type="button" onClick={() => edit({ settles: true })}>
      {label} {hasKeys && <kbd>y</kbd>}
    </button>
  );
  return (
    <>
      {mark && mark.by !== marker && rivals.length === 0 && (
        <p class="notice">
          <b>Marked by {mark.by}.</b> If you change it, it becomes your mark.
        </p>
      )}
      {isOfOtherWork && (
        <div class="notice">
          <p>
            <b>New work.</b> This mark was made on other files, and still counts.
          </p>
          {rivals.length === 0 && keep('Keep the mark')}
        </div>
      )}
      {rivals.map((rival, index) => (
        <div key={index} class="notice">
          <p>
            <b>Two marks.</b> The one below is {mark?.by}’s.
          </p>
          {given(rival)}
          {keep(`Keep ${mark?.by}’s`)}
          <button type="button" onClick={() => edit({ ...editBetween(mark, rival), settles: true })}>
            Use {rival.by}’s
          </button>
        </div>
      ))}
      {openOffers(details, mark)
        .slice(0, mostOffers)
        .map((offer, index) => (
          <div key={index} class="notice offer">
            <p>
              <b>The same code{offer.name && ` in ${offer.name}`}</b> as{' '}
              <a href={linkTo(placeOf(offer.students[0] ?? '', step.id))}>{offer.students[0]}</a>
              {offer.students.length > 1 && ` and ${plural(offer.students.length - 1, 'other')}`}, names and layout
              aside.
            </p>
            {given(offer.mark, !offer.name)}
            <button type="button" onClick={() => edit(editFor(offer, mark))}>
              Give the same {hasKeys && index === 0 && <kbd>s</kbd>}
            </button>
            <LineButton at={offer.at} onMove={onMove} />
          </div>
        ))}
    </>
  );
}
