import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { listOf, plural } from '../../../core/support/text.js';
import type { Draft, EffectView, Proposal, SavedView } from '../shapes.js';
import { ask, useAnswer } from './api.js';
import type { Field, Form } from './forms.js';
import { useReview } from './state.js';

interface Props {
  form: Form;
  /** With nothing, it was cancelled. */
  onClose(saved?: SavedView): void;
}

const filledIn = (draft: Draft): Draft =>
  Object.fromEntries(Object.entries(draft).filter(([, value]) => value?.trim()));
const signed = (points: number): string => `${points > 0 ? '+' : '−'}${Number(Math.abs(points).toFixed(2))}`;

/** No decision is saved before its effect has been shown. */
export function DecisionDialog({ form, onClose }: Props): JSX.Element {
  const { title, about, action, fields = [], undo } = form;
  const dialog = useRef<HTMLDialogElement>(null);
  const [draft, setDraft] = useState(form.draft ?? {});
  const [saving, setSaving] = useState<{ isBusy?: boolean; problem?: string }>({});
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const proposalOf = (values: Draft): Proposal => (undo ? { undo } : { make: filledIn(values) });
  const isFilled = fields.every(({ key, isOptional }) => isOptional || draft[key]?.trim());
  // Words move no score, so typing them asks nothing.
  const question = { body: proposalOf({ ...draft, why: '', comment: draft.comment && '…' }) };
  const effect = useAnswer<EffectView>('preview', isFilled ? question : undefined, useReview().view.revision);
  const isReady = effect.isCurrent && effect.value && !saving.isBusy;
  const save = (event: Event): void => {
    event.preventDefault();
    if (!isReady) return;
    setSaving({ isBusy: true });
    ask<SavedView>('save', { body: proposalOf(draft) }).then(onClose, (error: Error) =>
      setSaving({ problem: error.message }),
    );
  };
  const problem = saving.problem ?? effect.problem;
  return (
    <dialog ref={dialog} aria-label={title} onClose={() => onClose()}>
      <form onSubmit={save}>
        <h2>{title}</h2>
        {about && <p class="about">{about}</p>}
        {fields.map((field) => (
          <Input
            key={field.key}
            field={field}
            value={draft[field.key] ?? ''}
            set={(value) => setDraft((old) => ({ ...old, [field.key]: value }))}
          />
        ))}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        {effect.value && <Moves {...effect.value} />}
        <footer>
          <button type="submit" class="primary" aria-disabled={!isReady}>
            {saving.isBusy ? 'Saving…' : action}
          </button>
          <button type="button" onClick={() => onClose()}>
            Cancel
          </button>
        </footer>
      </form>
    </dialog>
  );
}

function Input({ field, value, set }: { field: Field; value: string; set(value: string): void }): JSX.Element {
  const { key, label, choices, example } = field;
  return (
    <div class="field">
      <label for={key}>{label}</label>
      {choices ? (
        <select id={key} value={value} onChange={({ currentTarget }) => set(currentTarget.value)}>
          {choices.map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      ) : (
        <input
          id={key}
          value={value}
          placeholder={example}
          autocomplete="off"
          onInput={({ currentTarget }) => set(currentTarget.value)}
        />
      )}
    </div>
  );
}

/** Such as "12 scores by +1 to +2.5". */
export function movesInBrief({ moves }: EffectView): string {
  const sizes = moves.flatMap(({ from, to }) => (from === null || to === null ? [] : [to - from]));
  const range = [...new Set([Math.min(...sizes), Math.max(...sizes)].map(signed))].join(' to ');
  return moves.length === 0 ? 'no score' : `${plural(moves.length, 'score')}${sizes.length > 0 ? ` by ${range}` : ''}`;
}

function Moves(effect: EffectView): JSX.Element {
  const { moves, cutShort } = effect;
  return (
    <section class="moves" aria-live="polite">
      <h3>This moves {movesInBrief(effect)}</h3>
      {moves.length > 0 && (
        <div class="scrolls">
          <table>
            <tbody>
              {moves.map(({ id, name, from, to }) => (
                <tr key={id}>
                  <td>
                    {id} <small>{name !== id && name}</small>
                  </td>
                  <td>
                    {from ?? 'none'} → <b>{to ?? 'none'}</b>
                  </td>
                  <td class={(to ?? 0) > (from ?? 0) ? 'good' : 'bad'}>
                    {from !== null && to !== null && signed(to - from)}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {cutShort.length > 0 && (
        <p class="notice">
          For {cutShort.length > 3 ? plural(cutShort.length, 'student') : listOf(cutShort)}, the mistake stopped some
          cases before their end. Those still fail, since nobody has seen the rest.
        </p>
      )}
    </section>
  );
}
