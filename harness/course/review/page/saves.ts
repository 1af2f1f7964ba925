/** The decisions that are made on this page. */
import type { Draft, SavedView } from '../shapes.js';
import { ask } from './api.js';
import { type Form, proposalOf } from './forms.js';
import { type Turn, useTurns } from './turns.js';

export interface Save extends Turn {
  form: Form;
  draft: Draft;
  saved?: SavedView;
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
  const { all, inTurn, forget } = useTurns<Save>(reload);
  return {
    all,
    forget,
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
        if (!save.saved || save.saved.isRepeat) return;
        await ask('save', { body: { undo: save.saved.id } }).catch((problem) => {
          save.isCancelled = false;
          throw problem;
        });
      });
    },
  };
}
