/** Decisions on their way to the server. They go in order, and the page goes on meanwhile. */
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Draft, SavedView } from '../shapes.js';
import { ask, type Problem } from './api.js';
import { type Form, proposalOf } from './forms.js';

export interface Save {
  form: Form;
  draft: Draft;
  /** How many of its requests have an effect that the page does not show yet. */
  pending: number;
  saved?: SavedView;
  problem?: Problem;
  isCancelled?: boolean;
}

export interface Saves {
  all: Save[];
  send(form: Form, draft: Draft): Save;
  /** A request cannot be called back, so what it saves is undone. */
  cancel(save: Save): void;
  forget(save: Save): void;
}

export function useSaves(reload: () => Promise<void>): Saves {
  const [all, setAll] = useState<Save[]>([]);
  const queue = useRef(Promise.resolve());
  const inTurn = (save: Save, work: () => Promise<void>): void => {
    save.pending++;
    setAll((old) => (old.includes(save) ? [...old] : [...old, save]));
    queue.current = queue.current.then(work).catch((problem: Problem) => {
      Object.assign(save, { problem, isCancelled: save.isCancelled && !save.saved });
    });
    void queue.current.then(reload).then(() => {
      save.pending--;
      setAll((old) => [...old]);
    });
  };
  const isBusy = all.some(({ pending }) => pending > 0);
  useEffect(() => {
    window.onbeforeunload = isBusy ? (event) => event.preventDefault() : null;
  }, [isBusy]);
  return {
    all,
    send(form, draft) {
      const save: Save = { form, draft, pending: 0 };
      inTurn(save, async () => {
        if (!save.isCancelled) save.saved = await ask<SavedView>('save', { body: proposalOf(form, draft) });
      });
      return save;
    },
    cancel(save) {
      save.isCancelled = true;
      inTurn(save, async () => {
        if (save.saved && !save.saved.isRepeat) await ask('save', { body: { undo: save.saved.id } });
      });
    },
    forget: (save) => setAll((old) => old.filter((other) => other !== save)),
  };
}
