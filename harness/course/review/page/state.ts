import { createContext, type RefObject } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ClassView } from '../shapes.js';
import type { Form } from './forms.js';

/** Where on the page one is. It lives in the address, so Back and a reload work. */
export interface Place {
  tab?: string;
  mistake?: string;
  cause?: string;
  student?: string;
  step?: string | undefined;
  pair?: string;
  search?: string;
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

export const here = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A search holds within its tab. */
export function linkTo(place: Place): string {
  const { tab = 'mistakes', search } = here();
  const whole = { search: (place.tab ?? 'mistakes') === tab && search, ...place };
  return `#${new URLSearchParams(Object.entries(whole).filter((pair): pair is [string, string] => Boolean(pair[1])))}`;
}

/** The browser's own event would come after the next key, which must find the page moved already. */
export function go(place: Place, how: 'pushState' | 'replaceState' = 'pushState'): void {
  history[how](null, '', linkTo(place));
  dispatchEvent(new Event('popstate'));
}

export function usePlace(): Place {
  const [place, setPlace] = useState(here);
  useLayoutEffect(() => {
    const follow = (): void => setPlace(here());
    addEventListener('popstate', follow);
    // A tab may have chosen its place as it was first drawn.
    follow();
    return () => removeEventListener('popstate', follow);
  }, []);
  return place;
}

/** Keys of the page, which rest while one types or a dialog waits for an answer. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = Object.hasOwn(actions, event.key) ? actions[event.key] : undefined;
      const isBusy =
        (event.target as Element).matches('[type=search], .typing *') || document.querySelector('dialog:not(.saving)');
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
