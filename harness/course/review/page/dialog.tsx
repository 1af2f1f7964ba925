import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { plural } from '../../../core/support/text.js';
import type { Draft, EffectView } from '../shapes.js';
import { useFetched } from './api.js';
import { type Field, type Form, problemText, proposalOf } from './forms.js';
import type { Save, Saves } from './saves.js';
import { useReview } from './state.js';

interface Props {
  form: Form;
  saves: Saves;
  /** What this dialog sent last. */
  save: Save | undefined;
  onSend(save: Save | undefined): void;
  onClose(): void;
}

const signed = (points: number): string => `${points > 0 ? '+' : '−'}${Number(Math.abs(points).toFixed(2))}`;

/** Shows what a decision would do, and saves it. Nothing in it makes a key wait for the server. */
export function DecisionDialog({ form, saves, save, onSend, onClose }: Props): JSX.Element {
  const { title, about, action, fields = [], undo } = form;
  const dialog = useRef<HTMLDialogElement>(null);
  const [draft, setDraft] = useState<Draft>(form.draft ?? {});
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const isFilled = undo ? undo() : fields.every(({ key, isOptional }) => isOptional || draft[key]?.trim());
  // Words move no score, so typing them asks nothing.
  const question = { body: proposalOf(form, { ...draft, why: '', comment: draft.comment && '…' }) };
  const { revision } = useReview().view;
  const isSaving = save !== undefined && save.pending > 0;
  const effect = useFetched<EffectView>('preview', isFilled && !isSaving ? question : undefined, revision);
  const problem = isSaving ? undefined : (save?.problem ?? effect.problem);
  const forgetFailure = (): void => {
    if (save && !isSaving) saves.forget(save);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    forgetFailure();
    if (!isSaving) onSend(saves.send(form, draft));
  };
  const cancel = (): void => {
    forgetFailure();
    if (isSaving && !undo) saves.cancel(save);
    onClose();
  };
  const press = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && event.target instanceof HTMLSelectElement) {
      event.preventDefault();
      event.target.form?.requestSubmit();
    }
    // While it saves, a character is a key of the page, and the saving goes on without the dialog.
    const leaves = isSaving && /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!leaves && event.key !== 'Escape') return;
    event.preventDefault();
    (leaves ? onClose : cancel)();
  };
  const set = (key: string, value: string): void => {
    forgetFailure();
    if (!isSaving) onSend(undefined);
    setDraft((old) => ({ ...old, [key]: value }));
  };
  return (
    <dialog ref={dialog} class={isSaving ? 'saving' : undefined} aria-label={title} onKeyDown={press} onClose={cancel}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {about && <p class="about">{about}</p>}
        {fields.map((field) => (
          <Input key={field.key} field={field} value={draft[field.key] ?? ''} set={(value) => set(field.key, value)} />
        ))}
        {problem && (
          <p class="problem" role="alert">
            {problemText(form, problem)}
          </p>
        )}
        {effect.value && <Moves {...effect.value} />}
        {effect.value?.elsewhere?.map((other) => (
          <Moves key={other.folder} {...other} />
        ))}
        <footer>
          <button type="submit" class="primary" aria-disabled={isSaving}>
            {isSaving ? 'Saving…' : action}
          </button>
          <button type="button" disabled={isSaving && Boolean(undo)} onClick={cancel}>
            Cancel
          </button>
        </footer>
      </form>
    </dialog>
  );
}

function Input({ field, value, set }: { field: Field; value: string; set(value: string): void }): JSX.Element {
  const { key, label, choices, example, isOptional } = field;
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
          required={!isOptional}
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

function Moves({ folder, ...effect }: EffectView & { folder?: string }): JSX.Element {
  const { moves, stillCosts } = effect;
  return (
    <section class="moves" aria-live="polite">
      <h3>
        {folder ? `In ${folder}, late days move` : 'This moves'} {movesInBrief(effect)}
      </h3>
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
      {stillCosts && <p class="notice">{stillCosts}</p>}
    </section>
  );
}
