/** Requests on their way to the server. They go in order, and the page goes on meanwhile. */
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from './api.js';

export interface Turn {
  /** How many of its requests have an effect that the page does not show yet. */
  pending: number;
  problem?: Problem;
}

export interface Turns<T> {
  all: T[];
  inTurn(turn: T, work: () => Promise<void>): void;
  forget(turn: T): void;
}

/** Asks before the tab is closed, for as long as something would be lost. */
export function useWarning(isNeeded: boolean): void {
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isNeeded) addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isNeeded]);
}

/** `reload` fetches what a turn has changed. */
export function useTurns<T extends Turn>(reload: (turn: T) => Promise<unknown>): Turns<T> {
  const [all, setAll] = useState<T[]>([]);
  const queue = useRef(Promise.resolve());
  const shown = useRef(Promise.resolve());
  useWarning(all.some(({ pending }) => pending > 0));
  return {
    all,
    inTurn(turn, work) {
      turn.pending++;
      setAll((old) => (old.includes(turn) ? [...old] : [...old, turn]));
      queue.current = queue.current.then(work).catch((problem: Problem) => {
        turn.problem = problem;
      });
      // They end in order too, or the page would draw an earlier one over a later.
      shown.current = Promise.all([shown.current, queue.current.then(() => reload(turn))]).then(() => {
        turn.pending--;
        setAll((old) => [...old]);
      });
    },
    forget: (turn) => setAll((old) => old.filter((other) => other !== turn)),
  };
}
