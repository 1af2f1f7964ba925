/** Students' work as it was last fetched. The next one's is fetched ahead, so it shows at once. */
import { useState } from 'preact/hooks';
import type { WorkView } from '../../marking/shapes.js';
import { ask } from '../api.js';

interface Kept {
  /** Numbers the request that gave it, so that an older answer never replaces a newer. */
  serial: number;
  view?: WorkView | undefined;
  problem?: string;
}

export interface Works {
  get(id: string): Omit<Kept, 'serial'>;
  /** Never fails: a problem is kept for `get`. */
  fetch(id: string): Promise<void>;
}

export function useWorks(): Works {
  const [, redraw] = useState(0);
  return useState((): Works => {
    const kept = new Map<string, Kept>();
    let count = 0;
    return {
      get: (id) => kept.get(id) ?? {},
      async fetch(id) {
        const serial = ++count;
        const answer = await ask<WorkView>('work', { query: { id } }).then(
          (view) => ({ view }),
          ({ message }: Error) => ({ view: kept.get(id)?.view, problem: message }),
        );
        if (serial < (kept.get(id)?.serial ?? 0)) return;
        kept.set(id, { serial, ...answer });
        redraw(serial);
      },
    };
  })[0];
}
