import { createContext, type RefObject } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ClassView } from '../shapes.js';
import type { Form } from './forms.js';

/** Where on the page one is. It lives in the address, so Back and a reload work. */
export interface Place {
  tab?: string;
  mistake?: string;
  student?: string;
  pair?: string;
}

export interface Review {
  view: ClassView;
  place: Place;
  /** Whether any of these texts holds what is searched for. */
  fits(...texts: (string | undefined)[]): boolean;
  /** Opens the dialog that shows whose scores would move, and saves. */
  propose(form: Form): void;
}

export const ReviewContext = createContext<Review>(undefined as never);
export const useReview = (): Review => useContext(ReviewContext);

export const linkTo = (place: Place): string => `#${new URLSearchParams({ ...place })}`;

export function go(place: Place): void {
  location.hash = linkTo(place);
}

export function usePlace(): Place {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

/** Keys of the page, which rest while one types or a dialog is open. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = Object.hasOwn(actions, event.key) ? actions[event.key] : undefined;
      const isBusy = (event.target as Element).matches('input, textarea, select') || document.querySelector('dialog');
      if (!action || isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}

/** Keeps whatever matches `selector` within an element in sight, each time that `key` changes. */
export function useInSight<T extends Element>(
  selector: string,
  key: unknown,
  block: 'nearest' | 'center' = 'nearest',
): RefObject<T | null> {
  const holder = useRef<T>(null);
  useEffect(() => {
    holder.current?.querySelector(selector)?.scrollIntoView({ block, inline: 'start' });
  }, [key]);
  return holder;
}

/** The item so many places on, stopping at the ends. */
export const beside = <T>(items: T[], item: T, by: number): T =>
  items[Math.max(0, Math.min(items.length - 1, items.indexOf(item) + by))] ?? item;
