import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { editBetween } from '../../marking/edit.js';
import type { At, Edit, ItemView, MarkView, RubricView, StepView } from '../../marking/shapes.js';
import { useKeys } from '../state.js';
import { useMarking } from './context.js';
import type { Plan } from './desk.js';
import { ItemDialog } from './item-dialog.js';
import { Notices, takeOffer } from './notices.js';
import { scoreOf, signed } from './points.js';
import { LineButton } from './results.js';

interface Props {
  student: string;
  step: RubricView;
  /** Absent while they are on their way. */
  details: StepView | undefined;
  /** The line that the cursor is on. */
  at: At | undefined;
  /** Keys act on this step. */
  isCurrent: boolean;
  onChoose(): void;
  onMove(to: At): void;
}

const itemKeys = '123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

const mostPlaces = 5;

const nextSuggested = ({ suggestions }: StepView, mark: MarkView | null): StepView['suggestions'][number] | undefined =>
  suggestions.find(({ item }) => !mark?.items.includes(item));

/** Gives an item, and says which lines it is about. */
const giving = (item: string, places: At[]): Edit => ({
  items: { [item]: true },
  add: places.slice(0, mostPlaces).map((at) => ({ text: '', item, at })),
});

const takeSuggestion: Plan = (details, mark) => {
  const next = nextSuggested(details, mark);
  return next && giving(next.item, next.places);
};

/** One step's items, as they apply to one student. */
export function Rubric({ student, step, details, at, isCurrent, onChoose, onMove }: Props): JSX.Element {
  const { desk } = useMarking();
  const mark = desk.markOf(student, step.id);
  const [changing, setChanging] = useState<Partial<ItemView>>();
  const edit = (wanted: Edit | Plan): void => {
    if (!isCurrent) onChoose();
    desk.edit(student, step.id, wanted);
  };
  const has = ({ id }: ItemView): boolean => mark?.items.includes(id) ?? false;
  const toggle = (item: ItemView): void => edit({ items: { [item.id]: !has(item) } });
  const latest = step.items.find(({ id }) => id === mark?.items.at(-1));
  const put = at && latest && (() => edit(giving(latest.id, [at])));
  const giveAll = (): void => edit({ items: editBetween(mark, { by: '', items: [] }).items });
  const unmark = (): void => edit({ unmarks: true });
  const keys = {
    ...Object.fromEntries(step.items.map((item, index) => [itemKeys[index], () => toggle(item)])),
    0: giveAll,
    a: () => edit(takeSuggestion),
    s: () => edit(takeOffer),
    p: put,
    y: () => mark && edit({ settles: true }),
    i: () => setChanging({}),
  };
  useKeys(isCurrent ? keys : {});
  const keyCap = (key: string | undefined): JSX.Element => (
    <span class="cap">{isCurrent && key && <kbd>{key}</kbd>}</span>
  );
  const saveItem = (item: ItemView): void => {
    desk.saveItem(step.id, item, changing ?? {});
    // An item is added because this student needs it.
    if (!changing?.id) toggle(item);
  };
  return (
    <section class="pane rubric" aria-label={`Step ${step.id}: ${step.title}`} aria-current={isCurrent || undefined}>
      <div class="bar">
        <h3>{step.title}</h3>
        <span class="total" aria-live="polite">
          {mark ? scoreOf(step, mark) : <i class="tag">unmarked</i>}{' '}
          <small>{mark ? `of ${step.points}` : `${step.points} points`}</small>
        </span>
      </div>
      {details && <Notices step={step} details={details} mark={mark} hasKeys={isCurrent} edit={edit} onMove={onMove} />}
      <ul class="items">
        <li>
          <label>
            {keyCap('0')}
            <input
              type="checkbox"
              checked={mark?.items.length === 0}
              onChange={({ currentTarget }) => {
                currentTarget.checked = true;
                giveAll();
              }}
            />
            <span>Full points</span>
          </label>
        </li>
        {step.items.map((item, index) => {
          const places = details?.suggestions.find((other) => other.item === item.id)?.places;
          const isNext = isCurrent && details && nextSuggested(details, mark)?.item === item.id;
          return (
            <li key={item.id}>
              <label>
                {keyCap(itemKeys[index])}
                <input type="checkbox" checked={has(item)} onChange={() => toggle(item)} />
                <span>{item.text}</span>
                <b class={item.points < 0 ? 'bad' : 'good'}>{signed(item.points)}</b>
              </label>
              <button
                type="button"
                class="quiet"
                aria-label={`Change the item ${item.text}`}
                title="Change this item"
                onClick={() => setChanging(item)}
              >
                ✎
              </button>
              {item.dispute && (
                <small class="suggested bad">
                  Two copies differ: {item.dispute}. Whoever has it gets no score until you save it with ✎.
                </small>
              )}
              {places && (
                <small class="suggested">
                  <b>Suggested</b> {isNext && <kbd>a</kbd>}
                  {places.slice(0, mostPlaces).map((place, n) => (
                    <LineButton key={n} at={place} onMove={onMove} />
                  ))}
                </small>
              )}
            </li>
          );
        })}
      </ul>
      {isCurrent && put && (
        <button type="button" class="quiet put" onClick={put}>
          Put “{latest.text}” on line {at.line} <kbd>p</kbd>
        </button>
      )}
      <div class="foot">
        <button type="button" class="quiet" onClick={() => setChanging({})}>
          Add an item… {isCurrent && <kbd>i</kbd>}
        </button>
        {mark && (
          <button type="button" class="quiet" onClick={unmark}>
            Unmark
          </button>
        )}
      </div>
      {changing && (
        <ItemDialog
          step={step}
          item={changing}
          onSave={saveItem}
          onRemove={() => desk.removeItem(step.id, changing as ItemView)}
          onClose={() => setChanging(undefined)}
        />
      )}
    </section>
  );
}
